"""What the console and the host's page share, and all of the page that is not HTTP or HTML."""
