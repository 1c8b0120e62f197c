from django import forms


class WallTimeField(forms.CharField):
    """Kept as typed: which zone it is in is the schedule's business."""

    widget = forms.DateTimeInput({"type": "datetime-local"})
