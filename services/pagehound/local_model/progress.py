import logging

# Under the core's name, so that it is shown or silenced together with the other first-use downloads.
log = logging.getLogger("pagehound_core.local_model")
