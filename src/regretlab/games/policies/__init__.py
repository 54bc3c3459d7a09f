"""The learners. Each can play every game of this family but pacing."""
