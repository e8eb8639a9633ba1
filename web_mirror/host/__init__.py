"""The host's page: its routes, templates and script. What it shows and sends is in `referee/hosting/`."""
