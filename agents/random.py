"""Picks any order that is possible, each as likely as the next."""

from des import Order, View


class Random:
    def choose(self, view: View) -> Order:
        options = view.options()
        # Of a Random's draws, only random() stays the same from one Python to the next.
        return options[int(view.random.random() * len(options))]
