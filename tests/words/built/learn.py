from typing import get_args

from mexican_train.rooms.solo.lesson import Topic

KEYS = [f"lesson.topic.{topic}" for topic in get_args(Topic)]
