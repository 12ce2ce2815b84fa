"""From a folder or zip of hand-ins to who handed in what."""

from .class_list import read_class_list
from .download import Download, open_download
from .matching import match

__all__ = ["Download", "match", "open_download", "read_class_list"]
