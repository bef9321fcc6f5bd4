"""One folder for each screen: its routes, typed view, template, script and style."""
