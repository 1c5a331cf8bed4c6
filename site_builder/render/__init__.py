"""The stage that turns a site and its figures into files."""
