"""The tables of a class file. docs/class-file.md describes them."""

SUFFIX = ".scjclass"
APPLICATION_ID = int.from_bytes(b"ScJC", "big")

# Step n takes a file from version n to n + 1. Never change a step that has been released: add one.
MIGRATIONS: list[str] = [
    """
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE problems (name TEXT PRIMARY KEY, description TEXT NOT NULL, secrecy TEXT NOT NULL DEFAULT '{}');
    CREATE TABLE pupils (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        platform_id TEXT NOT NULL,
        renamed INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE files (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        path TEXT NOT NULL,
        hash TEXT REFERENCES contents,
        unreadable TEXT NOT NULL,
        placed INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX files_by_path ON files (path);
    CREATE TABLE hand_ins (
        pupil TEXT NOT NULL REFERENCES pupils ON UPDATE CASCADE,
        problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
        file INTEGER REFERENCES files,
        others TEXT NOT NULL DEFAULT '[]',
        note TEXT NOT NULL DEFAULT '',
        chosen INTEGER NOT NULL DEFAULT 0,
        refusal TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (pupil, problem)
    );
    CREATE TABLE remarks (
        pupil TEXT NOT NULL REFERENCES pupils ON UPDATE CASCADE,
        problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
        override REAL,
        override_for TEXT,
        comment TEXT NOT NULL DEFAULT '',
        comment_for TEXT,
        PRIMARY KEY (pupil, problem)
    );
    CREATE TABLE results (
        project TEXT NOT NULL,
        test TEXT NOT NULL,
        point INTEGER NOT NULL,
        engine TEXT NOT NULL,
        final INTEGER NOT NULL,
        defines INTEGER NOT NULL,
        name TEXT NOT NULL,
        status TEXT NOT NULL,
        details TEXT NOT NULL,
        time REAL NOT NULL,
        memory REAL NOT NULL,
        line INTEGER,
        said TEXT,
        rest BLOB NOT NULL,
        PRIMARY KEY (project, test, point)
    )
    """,
    """
    ALTER TABLE files ADD unreadable_data TEXT;
    ALTER TABLE hand_ins ADD note_data TEXT;
    ALTER TABLE hand_ins ADD refusal_data TEXT;
    ALTER TABLE hand_ins ADD corrections TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD details_data TEXT;
    ALTER TABLE results ADD review TEXT;
    ALTER TABLE results ADD review_data TEXT;
    ALTER TABLE results ADD kind TEXT;
    ALTER TABLE results ADD credit REAL;
    CREATE TABLE cell_marks (
        pupil TEXT NOT NULL REFERENCES pupils ON UPDATE CASCADE,
        problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
        point TEXT NOT NULL,
        credit REAL,
        credit_for TEXT,
        PRIMARY KEY (pupil, problem, point)
    );
    ALTER TABLE problems ADD due REAL;
    ALTER TABLE problems ADD penalty REAL NOT NULL DEFAULT 0;
    ALTER TABLE problems ADD weight REAL NOT NULL DEFAULT 1;
    ALTER TABLE pupils ADD listed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pupils ADD details TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE files ADD source TEXT;
    ALTER TABLE files ADD modified REAL;
    ALTER TABLE files ADD version INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE files ADD late INTEGER;
    ALTER TABLE remarks ADD is_late INTEGER;
    ALTER TABLE remarks ADD excused INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX hand_ins_by_problem ON hand_ins (problem);
    CREATE TABLE aliases (
        pupil TEXT NOT NULL REFERENCES pupils,
        alias TEXT NOT NULL,
        PRIMARY KEY (pupil, alias)
    );
    CREATE TABLE work_groups (
        pupil TEXT NOT NULL REFERENCES pupils,
        problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
        number INTEGER,
        PRIMARY KEY (pupil, problem)
    );
    CREATE TABLE dismissed_pairs (
        problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
        one TEXT NOT NULL,
        other TEXT NOT NULL,
        dismissed INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (problem, one, other)
    );
    CREATE TABLE seen_scores (pupil TEXT, problem TEXT, score REAL NOT NULL, PRIMARY KEY (pupil, problem));
    CREATE TABLE history (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        changes TEXT NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0
    )
    """,
]
