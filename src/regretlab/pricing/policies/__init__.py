"""Sellers. Each posts p_t = J(x_t . theta_t); they differ in how they learn theta_t.

They are building blocks for simulation, and private only while their `rng` is secret. For real
buyers use `regretlab.pricing.Pricer`.
"""
