from django.dispatch import Signal

# Sent once an action or an undo has saved a change to a row, or deleted it. The sender is the row's model,
# and the arguments are `campaign_id`, `row_id` and `columns`, the names of those that changed.
row_changed = Signal()
