"""Clients for Postgres, RabbitMQ, S3 and OpenTelemetry. They need the `server` extra."""
