"""A page as a person sees it. Every domain reads PDFs through this package."""
