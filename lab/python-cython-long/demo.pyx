def whole(x):
    return isinstance(x, long)
