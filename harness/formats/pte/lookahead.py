"""How qnn_llama_runner fills the rows of a lookahead decoder's step.

Row 0 is the last token. Then come `window` columns of guesses, `ngram - 1` deep, and `gcap` candidates for
what follows row 0, as long. Each row attends to the cache and to its own ancestors.
"""

from typing import NamedTuple, Self


class Tree(NamedTuple):
    ngram: int
    window: int
    gcap: int

    @classmethod
    def filling(cls, width: int) -> Self:
        """A file holds only its width, and takes any tree that fits. At 64 rows this is llama.py's."""
        depth = next((each for each in (4, 2) if width % each == 0 and width >= 2 * each * each), 1)
        branches = width // depth
        return cls(depth + 1, branches - branches // 2, branches // 2)

    @property
    def width(self) -> int:
        return (self.window + self.gcap) * (self.ngram - 1)

    def candidate(self, index: int) -> range:
        """Its rows."""
        first = (self.window + index) * (self.ngram - 1)
        return range(first, first + self.ngram - 1)

    def accepted(self, call: int) -> list[int]:
        """The rows that a probe keeps of its call with this number: row 0, and each candidate in turn."""
        return [0, *self.candidate(call % self.gcap)]

    @property
    def lineages(self) -> list[list[int]]:
        """For each row, the rows from row 0 down to itself."""
        guesses = [
            [*range(row % self.window), *range(row % self.window, row + 1, self.window)]
            for row in range(self.window * (self.ngram - 1))
        ]
        candidates = map(self.candidate, range(self.gcap))
        return guesses + [[0, *range(rows[0], row + 1)] for rows in candidates for row in rows]

    @property
    def offsets(self) -> list[int]:
        """How far each row's position lies after row 0's."""
        return [len(rows) - 1 for rows in self.lineages]
