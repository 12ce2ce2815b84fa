"""Reads a project's answer as a teacher would, for `compare = "answer"`.

`data_flow` learns from the blocks where each spoken value comes from, and `observing` notes what one run shows.
`findings` turns that into possible answers, with `answer_key` and `language`. `candidates` lists the ways to read all
of a pupil's runs alike, `objections` says which of them a teacher would not accept, and `choosing` picks one.
`telling` puts that into words, and `reading` is what a result keeps of it.
"""
