def open_operation(page, method):
    """The page draws only what is in view, so this scrolls down to one and presses Try it out."""
    page.locator(".information-container").wait_for()
    drawn = page.locator(f".opblock-{method}")
    for _ in range(200):
        if drawn.count():
            break
        page.mouse.wheel(0, 200)
        page.wait_for_timeout(100)
    # By its id, because which one is first changes as the page scrolls.
    operation = page.locator(f'[id="{drawn.first.get_attribute("id")}"]')
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
