"""`des.engine.state.timeline` on SimPy's stock events alone: slower, and with no subclass.

Run as a script, it takes that module's place, and prints the events of the fights that it is given.
"""

import json
import sys

import simpy

from des.engine.plan.clock import NEVER


class Timeline:
    def __init__(self, now, crowded):
        self.env = simpy.Environment(now)
        self.now = now

    def stop_at(self, tick):
        if tick > self.now:
            self.env.timeout(tick - self.env.now)

    def upcoming(self):
        return min(self.env.peek(), NEVER)

    def go_to(self, tick):
        self.now = tick
        self.catch_up()

    def catch_up(self):
        while self.env.peek() == self.now:
            self.env.step()

    def close(self):
        pass


class ProcessHandle:
    """The process waits on a plain event, which a timeout triggers unless it is out of date."""

    def __init__(self):
        self.needs_scheduling = False
        self.process = self.event = self.timeout = None

    def start(self, timeline, generator):
        self.process = timeline.env.process(generator)
        timeline.env.step()

    def next_timeout(self, timeline):
        self.event, self.timeout = timeline.env.event(), None
        return self.event

    def schedule(self, timeline, tick, may_share):
        self.timeout = timeline.env.timeout(tick - timeline.env.now)
        self.timeout.callbacks.append(self.fire)

    def fire(self, timeout):
        if timeout is self.timeout:
            self.event.succeed()

    def timeout_fired(self):
        self.timeout = None

    def cancel(self):
        self.timeout = None

    def interrupt(self, cause):
        self.timeout = None
        self.process.interrupt(cause)

    def close(self):
        pass


if __name__ == "__main__":
    sys.modules["des.engine.state.timeline"] = sys.modules[__name__]
    import des
    from des.engine.state import fight

    assert fight.Timeline is Timeline
    fights = json.loads(sys.argv[1])
    print(json.dumps([des.run(name, ruleset=ruleset, seed=1).events for name, ruleset in fights]))
