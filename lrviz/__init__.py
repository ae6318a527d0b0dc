"""Logistic regression's boundary, live, beside Gaussian Naive Bayes.

`fit`, `check`, `picture`, `animate` and `show` take the arrays that you have, as in `lrviz.fit(X, y)`.
"""

__version__ = "0.3.0"
__all__ = ["InputError", "animate", "check", "fit", "picture", "show"]

TYPE_CHECKING = False  # not typing's, whose import would be most of this one
if TYPE_CHECKING:
    from lrviz.notebook.calls import InputError, animate, check, fit, picture, show
else:

    def __getattr__(name):
        """numpy and pandas wait until they are needed."""
        if name not in __all__:
            raise AttributeError(f"module 'lrviz' has no attribute {name!r}")
        from lrviz.notebook import calls

        return getattr(calls, name)

    def __dir__():
        return [*__all__, "__version__"]
