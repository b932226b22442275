"""`python -m lowering.speed`: for each skipped patch, the code to read and the digest that it has now."""

import sys

from lowering.speed import scope, sources, table


def main() -> int:
    skipped = scope.skipped()
    for patch in table.PATCHES:
        if patch.target in skipped:
            print(f"{patch.target}: {skipped[patch.target]}")
            print(f"  digest: {patch.digest} in the table, {sources.digest(patch.covered)} now")
            for reference in patch.covered:
                print(f"  covers: {reference}{'' if sources.source(reference) else ' (not defined)'}")
    print(f"{len(skipped)} of {len(table.PATCHES)} patches are skipped")
    return 1 if skipped else 0


if __name__ == "__main__":
    sys.exit(main())
