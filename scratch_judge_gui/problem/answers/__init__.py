"""Reads a project's answer as a teacher would, for `compare = "answer"`.

`data_flow` learns from the blocks where each spoken value comes from, and `observing` notes what one run shows.
`findings` turns that into possible answers, with `answer_key` and `language`, and `labels` checks their names.
`evidence` holds that for all of a pupil's runs. `candidates` lists the ways to read them alike, `objections` says
which of those a teacher would not accept, and `choosing` picks one.
`telling` puts that into words, and `reading` is what a result keeps of it.
"""
