"""PDFium calls that are made for every word or shape, with plain addresses: typed pointers cost more than the calls."""

import ctypes
from collections.abc import Callable
from ctypes import c_int, c_ulong, c_void_p
from typing import Any

import pypdfium2.raw as pdfium_c


def _plain(function: Any, result: Any, *arguments: Any) -> Callable[..., int]:
    plain: Callable[..., int] = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))
    return plain


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


character_box = _plain(pdfium_c.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
page_object = _plain(pdfium_c.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_object = _plain(pdfium_c.FPDFFormObj_GetObject, c_void_p, c_void_p, c_ulong)
form_size = _plain(pdfium_c.FPDFFormObj_CountObjects, c_int, c_void_p)
object_type = _plain(pdfium_c.FPDFPageObj_GetType, c_int, c_void_p)
object_matrix = _plain(pdfium_c.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
object_bounds = _plain(pdfium_c.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
