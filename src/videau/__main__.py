"""`python -m videau`, for when the `videau` script is not on the PATH."""

from videau.cli import main

if __name__ == "__main__":
    main()
