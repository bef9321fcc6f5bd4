"""A small match file for the web and browser tests."""


def mat(white="Ann", black="Bob", play="8/5 6/5"):
    return (
        f" 3 point match\n\n Game 1\n {white} : 0                        {black} : 0\n"
        f"  1) 31: {play}                 42: 8/4 6/4\n"
        "  2)  Doubles => 2                Drops\n      Wins 1 point\n"
    ).encode()
