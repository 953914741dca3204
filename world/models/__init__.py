from world.models.facts import Fact, FactOrigin, FactStatus, Purse

__all__ = ["Fact", "FactOrigin", "FactStatus", "Purse"]
