Picture = object


class Pictures:
    def __init__(self, p):
        pass

    def pixels(self, f):
        return None

    def flatten(self, a, b):
        return b""
