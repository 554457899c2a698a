"""JSON Pointers."""

from typing import Any

from tieout.engine.errors import InputError


def join(pointer: str, *keys: object) -> str:
    """The pointer of what lies under those keys."""
    return pointer + "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in keys)


def split(pointer: str) -> list[str]:
    """Its keys."""
    if not pointer.startswith("/"):
        raise InputError(f"{pointer} is no JSON Pointer, which starts with /, as /total does")
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def get(data: Any, pointer: str) -> Any:
    """What is there. The empty pointer is the whole."""
    try:
        for key in split(pointer) if pointer else ():
            data = data[int(key) if isinstance(data, list) and key.isdigit() else key]
    except (LookupError, TypeError):
        raise InputError(f"there is nothing at {pointer}") from None
    return data


def put(data: Any, pointer: str, value: Any, *, remove: bool = False) -> str:
    """Set or remove a value in place. `-` is the end of an array. Returns the pointer with that as an index."""
    *path, last = split(pointer)
    try:
        data = get(data, join("", *path))
        if isinstance(data, list) and last == "-" and not remove:
            data.append(value)
            return join("", *path, len(data) - 1)
        at = int(last) if isinstance(data, list) and last.isdigit() else last
        if remove:
            del data[at]
        else:
            data[at] = value
    except (InputError, LookupError, TypeError):
        raise InputError(f"there is nothing at {pointer}") from None
    return pointer
