"""One module for each event. Every module here is loaded, and offers its own hazard."""
