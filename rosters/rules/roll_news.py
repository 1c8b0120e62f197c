"""What the journal says of a roll. The phase fills in who rolled, for what, and the numbers."""

from rulekit.words import say

REGENERATED = say("%(side)s: %(what)s regenerated (%(die)s against %(target)s).")
DIED = say("%(side)s: %(what)s failed to regenerate, and died (%(die)s against %(target)s).")
RECOVERED = say("%(side)s: %(what)s recovered (%(die)s against %(target)s).")
LOST = say("%(side)s: %(what)s is lost for good (%(die)s against %(target)s).")
SUCCEEDED = say("%(side)s: “%(what)s” succeeded (%(die)s against %(target)s).")
FAILED = say("%(side)s: “%(what)s” failed (%(die)s against %(target)s).")
