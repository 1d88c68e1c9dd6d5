"""The processes of a deployment."""

WORKER_ROLES = ("ingestion", "captioning", "belief", "explorer", "refiner", "reflector")
ROLES = ("api", *WORKER_ROLES, "dispatcher")
