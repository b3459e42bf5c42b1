"""One question about one feature."""

from dataclasses import dataclass
from typing import Literal

SplitKind = Literal["threshold", "categories", "missing"]


@dataclass(frozen=True)
class Split:
    """What `Tree.split` reports, and what a person gives to build a tree by hand.

    | kind       | feature    | fields                                                        |
    |------------|------------|---------------------------------------------------------------|
    | threshold  | continuous | `threshold`: values at or below it take branch 0              |
    | categories | ordered    | `threshold` on the codes, and the two `groups` that it makes  |
    | categories | nominal    | `groups`: for each branch, the codes seen there in training   |
    | missing    | any        | neither: any value takes branch 0, a missing one branch 1     |

    By hand, give the feature and either `threshold` or `groups`; the rest is worked out.
    """

    feature: int  # position in `Dataset.features`
    threshold: float | None = None
    groups: tuple[tuple[int, ...], ...] = ()
    missing_branch: int | None = None  # by hand, None means the branch that scores best
    unseen_branch: int = 0  # for a category in no group: the largest branch
    saw_missing: bool = False  # if not, `missing_branch` is simply the largest

    @property
    def kind(self) -> SplitKind:
        if self.groups:
            return "categories"
        return "missing" if self.threshold is None else "threshold"

    @property
    def n_branches(self) -> int:
        return len(self.groups) or 2
