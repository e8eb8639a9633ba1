"""Trouble with a game file. Each message is complete, and names the path."""


class FileTrouble(Exception):
    pass


class Busy(FileTrouble):
    """Another program is holding the file for now."""


class Damaged(FileTrouble):
    def __init__(self, path: object, number: int, how: str) -> None:
        super().__init__(f"{path} is damaged at entry {number}: {how}.")
        self.number = number


def not_recorded(why: str) -> FileTrouble:
    return FileTrouble(f"Not recorded: {why.removesuffix('.')}. The game is as it was.")
