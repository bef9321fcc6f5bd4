"""The nets: their inputs, their file, and the model that the kernel reads."""
