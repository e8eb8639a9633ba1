"""Prints a page to PDF in WebKitGTK, whose WebDriver cannot print. Run it under `xvfb-run`, with PAGE PDF PAPER."""

import ctypes
import sys
from pathlib import Path

_LOAD_FINISHED = 3
_webkit = ctypes.CDLL("libwebkit2gtk-4.1.so.0")  # GTK's functions are reached through it.


def call(function, *arguments):
    found = getattr(_webkit, function)
    found.restype = ctypes.c_void_p
    return ctypes.c_void_p(found(*(one.encode() if isinstance(one, str) else one for one in arguments)))


@ctypes.CFUNCTYPE(None)
def on_printed():
    call("gtk_main_quit")


@ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int)
def on_load(view, event):
    if event != _LOAD_FINISHED:
        return
    settings, setup = call("gtk_print_settings_new"), call("gtk_page_setup_new")
    for name, value in {"printer": "Print to File", "output-file-format": "pdf", "output-uri": pdf.as_uri()}.items():
        call("gtk_print_settings_set", settings, name, value)
    call("gtk_page_setup_set_paper_size_and_default_margins", setup, call("gtk_paper_size_new", paper))
    printing = call("webkit_print_operation_new", ctypes.c_void_p(view))
    call("webkit_print_operation_set_print_settings", printing, settings)
    call("webkit_print_operation_set_page_setup", printing, setup)
    call("g_signal_connect_data", printing, "finished", on_printed, None, None, 0)
    call("webkit_print_operation_print", printing)


if __name__ == "__main__":
    page, pdf, paper = Path(sys.argv[1]), Path(sys.argv[2]), {"A4": "iso_a4", "Letter": "na_letter"}[sys.argv[3]]
    call("gtk_init", None, None)
    view, window = call("webkit_web_view_new"), call("gtk_offscreen_window_new")
    call("gtk_container_add", window, view)
    call("gtk_widget_show_all", window)
    call("g_signal_connect_data", view, "load-changed", on_load, None, None, 0)
    call("webkit_web_view_load_uri", view, page.as_uri())
    call("gtk_main")
