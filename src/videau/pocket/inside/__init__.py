"""What runs in the browser, under Pyodide, in place of a server."""
