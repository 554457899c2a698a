"""MuPDF obeys a layer's switch, but shows all content whose visibility is an expression over several layers."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pymupdf

_DEEPEST = 20


def settle_layers(document: "pymupdf.Document") -> None:
    """Work each expression out, and put a plain switch in its place. Only the copy in memory changes."""
    from pymupdf import mupdf

    pdf = mupdf.pdf_document_from_fz_document(document.this)
    layers = mupdf.pdf_dict_getp(mupdf.pdf_trailer(pdf), "Root/OCProperties/OCGs")
    if not mupdf.pdf_array_len(layers):
        return

    def is_on(term: Any, depth: int = 0) -> bool:
        if not mupdf.pdf_is_array(term) or depth > _DEEPEST:
            return not mupdf.pdf_is_ocg_hidden(pdf, mupdf.PdfResourceStack(None), "View", term)
        operator, *terms = [mupdf.pdf_array_get(term, at) for at in range(max(1, mupdf.pdf_array_len(term)))]
        states = [is_on(each, depth + 1) for each in terms]
        return {"And": all(states), "Not": not any(states)}.get(mupdf.pdf_to_name(operator), any(states))

    switch = mupdf.pdf_array_get(layers, 0)
    for xref in range(1, document.xref_length()):
        group = mupdf.pdf_new_indirect(pdf, xref, 0)
        if mupdf.pdf_is_array(expression := mupdf.pdf_dict_gets(group, "VE")):
            policy = "AnyOn" if is_on(expression) == is_on(switch) else "AnyOff"
            mupdf.pdf_dict_dels(group, "VE")
            mupdf.pdf_dict_puts(group, "OCGs", mupdf.pdf_new_array(pdf, 1))
            mupdf.pdf_array_push(mupdf.pdf_dict_gets(group, "OCGs"), switch)
            mupdf.pdf_dict_puts(group, "P", mupdf.pdf_new_name(policy))
