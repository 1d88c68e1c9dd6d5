"""The web app's files, and the report that is made from them."""
