"""The tables that nearly every request reads or every move writes."""

from campaigns.models import Campaign, Challenge, JournalEntry, Notice, Player, Sector
from salient.plain_sql import Table

BATTLES = Table(Challenge)
CAMPAIGNS = Table(Campaign)
JOURNAL = Table(JournalEntry)
NOTICES = Table(Notice)
PLAYERS = Table(Player)
SECTORS = Table(Sector)
ORGANISERS = Campaign.organisers.through._meta.db_table
