from benchopt import BaseObjective


class Objective(BaseObjective):
    name = "regret"
    sampling_strategy = "run_once"

    def set_data(self, orders, optimum):
        self.orders, self.optimum = orders, optimum

    def get_objective(self):
        return self.orders

    def evaluate_result(self, revenue):
        return {"value": self.optimum - revenue}

    def get_one_result(self):
        return {"revenue": 0.0}
