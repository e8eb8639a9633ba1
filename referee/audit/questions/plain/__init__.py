"""Maps a question in plain words onto an exact one.

Each word or phrase gives one or more *cues*: "spent" gives "pay" and "past". The reader looks at the cues with `has`,
and calls `account_for` on each that it has put to use. If any cue is left over at the end, the question may mean
something else, so it gets no answer, and `suggesting` offers exact questions in its place.

    vocabulary, cueing   the line as cued words          choosing              its topic
    times, moments       the time that it speaks of      figures, happenings   the rest of the inquiry
    question             its time, names and topics      understanding         all of these in turn
"""
