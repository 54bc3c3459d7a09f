"""One learner against utilities that do not depend on its play."""
