"""A phone that is paired to the real console, which goes on working beside it."""

import re

from tests.support.host import YEAR_ONE
from tests.support.host_page import scan


def pair_with(host):
    host.enter("pair").at("Number on your phone>")
    assert "> pair\n" in host.text  # The line above the code is still on the screen.
    device, number = scan(re.search(r"http://\S+", host.text)[0])
    host.enter(number).sees("A device is now paired")
    return device


def test_each_is_told_what_the_other_enters(console):
    host = console(YEAR_ONE)
    device = pair_with(host)
    device.play("bob buy 10 metro")
    host.sees("Bob buy 10 Metro").enter("cy buy 20 valley").sees("Cy buy 20 Valley")
    assert "#6 Cy buy 20 Valley" in device.page()


def test_a_throw_that_the_page_entered_while_it_was_being_typed_is_asked_about(console):
    host = console("new stocks-and-bonds ann bob")
    device = pair_with(host)
    host.keys("7").sees("ull market")
    device.play("roll 7")
    host.enter("").sees("a host's page sent #2 roll 7").enter("n").at("Year 1 of 10 Calculator throw>")
    assert device.seen() == 2
