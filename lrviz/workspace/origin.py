"""Where the data came from."""

from dataclasses import dataclass

from lrviz.core.data.sources import Recipe


@dataclass(frozen=True)
class Origin:
    title: str = ""  # a file's name
    recipe: Recipe | None = None
    example: str = ""
    skipped: int = 0
    edited: bool = False
    pasted: bool = False

    @property
    def true_recipe(self) -> Recipe | None:
        """The recipe, if the points are still exactly a sample from it."""
        return None if self.edited else self.recipe
