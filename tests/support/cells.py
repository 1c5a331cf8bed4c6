"""A cell, an exercise or a figure's code, worked through the names that the manual promises."""

from playwright.sync_api import expect

from tests.support.figures import PATIENCE


class CodeOnPage:
    def __init__(self, element):
        self.element = element
        self.editor = element.get_by_role("textbox")
        self.output = element.locator(".cell-output")

    def button(self, label):
        return self.element.get_by_role("button", name=label, exact=True)

    def press(self, label):
        self.button(label).click()
        return self

    def write(self, code):
        self.editor.fill(code)
        return self

    def shows(self, text):
        expect(self.element).to_contain_text(text, timeout=PATIENCE)
        return self

    def gives(self, text):
        expect(self.output).to_have_text(text, timeout=PATIENCE)
        expect(self.button("Stop")).to_be_hidden()
        return self

    def has_verdict(self, verdict):
        expect(self.element).to_have_attribute("data-verdict", verdict, timeout=PATIENCE)
        return self
