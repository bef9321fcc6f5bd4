-- A database as revision 0001 wrote it. Never edit it: it must open for ever.
BEGIN TRANSACTION;
CREATE TABLE actions (
	match_id VARCHAR(32) NOT NULL,
	number INTEGER NOT NULL,
	body JSON NOT NULL,
	at DATETIME NOT NULL,
	PRIMARY KEY (match_id, number),
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "actions" VALUES('first',1,'{"type": "roll", "dice": [3, 1]}','2026-12-25 03:54:19.539006');
INSERT INTO "actions" VALUES('first',2,'{"type": "play", "moves": [[8, 5], [6, 5]]}','2026-12-25 03:54:19.539006');
INSERT INTO "actions" VALUES('first',3,'{"type": "double"}','2026-12-25 03:54:19.539006');
INSERT INTO "actions" VALUES('first',4,'{"type": "pass"}','2026-12-25 03:54:19.539006');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE hints (
	match_id VARCHAR(32) NOT NULL,
	version INTEGER NOT NULL,
	PRIMARY KEY (match_id, version),
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "hints" VALUES('first',1);
CREATE TABLE matches (
	id VARCHAR(32) NOT NULL,
	format INTEGER NOT NULL,
	owner VARCHAR(64) NOT NULL,
	rules JSON NOT NULL,
	dice VARCHAR(32) NOT NULL,
	details JSON NOT NULL,
	marks JSON NOT NULL,
	created DATETIME NOT NULL,
	updated DATETIME NOT NULL,
	version INTEGER NOT NULL,
	score JSON NOT NULL,
	finished BOOLEAN NOT NULL,
	fingerprint VARCHAR(64),
	PRIMARY KEY (id)
);
INSERT INTO "matches" VALUES('first',1,'local','{"kind": "match", "length": 3, "jacoby": false, "beavers": false}','hmac-sha256-v1','{}','[]','2026-12-25 03:54:19.539006','2026-12-25 03:54:19.539006',4,'[0, 1]',0,NULL);
CREATE TABLE seats (
	match_id VARCHAR(32) NOT NULL,
	side INTEGER NOT NULL,
	name TEXT NOT NULL,
	owner VARCHAR(64),
	level INTEGER,
	PRIMARY KEY (match_id, side),
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('first',0,'','local',NULL);
INSERT INTO "seats" VALUES('first',1,'',NULL,1);
CREATE TABLE seeds (
	match_id VARCHAR(32) NOT NULL,
	game INTEGER NOT NULL,
	secret BLOB NOT NULL,
	PRIMARY KEY (match_id, game),
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "seeds" VALUES('first',1,X'0000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO "seeds" VALUES('first',2,X'0101010101010101010101010101010101010101010101010101010101010101');
CREATE INDEX matches_by_owner ON matches (owner, updated);
CREATE UNIQUE INDEX matches_by_fingerprint ON matches (owner, fingerprint);
CREATE INDEX seats_by_owner ON seats (owner);
COMMIT;
