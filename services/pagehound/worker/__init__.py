"""The durable runner: takes one role's steps from RabbitMQ and commits them to Postgres."""
