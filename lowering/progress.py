"""The stages of an export, as records of one logger. Each lasts until the next begins."""

import logging

LOGGER = logging.getLogger(__name__)


def stage(name: str) -> None:
    LOGGER.info("%s", name)
