import pytest
from django.urls import reverse


@pytest.mark.django_db
def test_the_printed_aid_shows_a_rout_through_to_its_return(client):
    page = client.get(reverse("rally_aid")).content.decode()
    for text in ("Pushed 1 UD, then 4 UD, back turned", "At 8 UD", "White, 1 AP", "Turn 9", "Mané"):
        assert text in page
