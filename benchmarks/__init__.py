"""A regular package, because xDSL installs one of the same name that would win over a folder."""
