-- A database written through the pages of the first release, revision 0004. Never edit it.
-- The guests' cookies are 43 times a (Ann) and b (Bob).
-- Bob's private link to his seat ends in _o-7vIXPgH-jLlvvVvHJDR-MQoY2t5FbfHqir7cfu08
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
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',1,'{"type": "roll", "dice": [3, 1]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',2,'{"type": "play", "moves": [[8, 5], [6, 5]]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',3,'{"type": "roll", "dice": [6, 4]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',4,'{"type": "play", "moves": [[24, 18], [13, 9]]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',5,'{"type": "roll", "dice": [4, 2]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',6,'{"type": "set_position", "position": "-a---aE-CA--eD---bAdb---A-", "turn": "black"}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',7,'{"type": "roll", "dice": [5, 3]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',8,'{"type": "play", "moves": [[8, 3], [6, 3]]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',9,'{"type": "roll", "dice": [6, 5]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',10,'{"type": "play", "moves": [[6, 1], [8, 2]]}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',11,'{"type": "double"}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('1376a330b980cfd53ae9',12,'{"type": "pass"}','2026-12-30 03:37:20.865364');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',1,'{"type": "roll", "dice": [3, 1]}','2026-12-30 03:37:15.141121');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',2,'{"type": "play", "moves": [[6, 3], [3, 2]]}','2026-12-30 03:37:15.212685');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',3,'{"type": "roll", "dice": [6, 3]}','2026-12-30 03:37:15.241013');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',4,'{"type": "play", "moves": [[13, 7], [7, 4]]}','2026-12-30 03:37:15.273741');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',5,'{"type": "roll", "dice": [3, 3]}','2026-12-30 03:37:15.317349');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',6,'{"type": "play", "moves": [[6, 3], [6, 3], [6, 3], [6, 3]]}','2026-12-30 03:37:15.536674');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',7,'{"type": "double"}','2026-12-30 03:37:15.560354');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',8,'{"type": "take_back", "side": "white"}','2026-12-30 03:37:15.616628');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',9,'{"type": "play", "moves": [[6, 3], [6, 3], [6, 3], [6, 3]]}','2026-12-30 03:37:15.708760');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',10,'{"type": "roll", "dice": [5, 3]}','2026-12-30 03:37:15.730892');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',11,'{"type": "play", "moves": [[8, 3], [6, 3]]}','2026-12-30 03:37:15.757609');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',12,'{"type": "roll", "dice": [2, 6]}','2026-12-30 03:37:15.805629');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',13,'{"type": "play", "moves": [[8, 6], [8, 2]]}','2026-12-30 03:37:16.100456');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',14,'{"type": "roll", "dice": [5, 3]}','2026-12-30 03:37:16.121175');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',15,'{"type": "play", "moves": [[24, 19], [13, 10]]}','2026-12-30 03:37:16.143554');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',16,'{"type": "resign", "side": "white", "value": 1}','2026-12-30 03:37:16.182107');
INSERT INTO "actions" VALUES('2b1ca3bd27dd0c67d0be',17,'{"type": "accept"}','2026-12-30 03:37:16.220375');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',1,'{"type": "roll", "dice": [1, 5]}','2026-12-30 03:37:17.900433');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',2,'{"type": "play", "moves": [[8, 3], [24, 23]]}','2026-12-30 03:37:17.920422');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',3,'{"type": "roll", "dice": [4, 2]}','2026-12-30 03:37:17.961574');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',4,'{"type": "play", "moves": [[24, 22], [22, 18]]}','2026-12-30 03:37:18.014310');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',5,'{"type": "roll", "dice": [5, 4]}','2026-12-30 03:37:18.044618');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',6,'{"type": "play", "moves": [[25, 20], [20, 16]]}','2026-12-30 03:37:18.062098');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',7,'{"type": "roll", "dice": [6, 2]}','2026-12-30 03:37:18.100482');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',8,'{"type": "play", "moves": [[18, 16], [16, 10]]}','2026-12-30 03:37:18.152498');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',9,'{"type": "roll", "dice": [6, 6]}','2026-12-30 03:37:18.169793');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',10,'{"type": "play", "moves": [[24, 18], [16, 10], [8, 2], [8, 2]]}','2026-12-30 03:37:18.196476');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',11,'{"type": "resign", "side": "white", "value": 1}','2026-12-30 03:37:18.232464');
INSERT INTO "actions" VALUES('4765c1758fe895ab6151',12,'{"type": "accept"}','2026-12-30 03:37:18.256500');
INSERT INTO "actions" VALUES('51b133312f374c403b4c',1,'{"type": "roll", "dice": [2, 6]}','2026-12-30 03:37:17.276356');
INSERT INTO "actions" VALUES('51b133312f374c403b4c',2,'{"type": "play", "moves": [[8, 2], [6, 4]]}','2026-12-30 03:37:17.348528');
INSERT INTO "actions" VALUES('51b133312f374c403b4c',3,'{"type": "double"}','2026-12-30 03:37:17.396666');
INSERT INTO "actions" VALUES('51b133312f374c403b4c',4,'{"type": "beaver"}','2026-12-30 03:37:17.460427');
INSERT INTO "actions" VALUES('51b133312f374c403b4c',5,'{"type": "roll", "dice": [6, 4]}','2026-12-30 03:37:17.517753');
INSERT INTO "actions" VALUES('51b133312f374c403b4c',6,'{"type": "play", "moves": [[8, 2], [6, 2]]}','2026-12-30 03:37:17.582326');
INSERT INTO "actions" VALUES('548566419edc744ed38e',1,'{"type": "roll", "dice": [5, 1]}','2026-12-30 03:37:20.644891');
INSERT INTO "actions" VALUES('548566419edc744ed38e',2,'{"type": "play", "moves": [[24, 23], [23, 18]]}','2026-12-30 03:37:20.685116');
INSERT INTO "actions" VALUES('63d14a0b146944381b0b',1,'{"type": "roll", "dice": [3, 1]}','2026-12-30 03:37:17.684540');
INSERT INTO "actions" VALUES('63d14a0b146944381b0b',2,'{"type": "play", "moves": [[6, 3], [3, 2]]}','2026-12-30 03:37:17.752472');
INSERT INTO "actions" VALUES('6d391ed1627ed2f3102f',1,'{"type": "roll", "dice": [5, 2]}','2026-12-30 03:54:15.658719');
INSERT INTO "actions" VALUES('6d391ed1627ed2f3102f',2,'{"type": "play", "moves": [[24, 22], [13, 8]]}','2026-12-30 03:54:18.813605');
INSERT INTO "actions" VALUES('6d391ed1627ed2f3102f',3,'{"type": "roll", "dice": [6, 2]}','2026-12-30 03:54:18.825742');
INSERT INTO "actions" VALUES('6d391ed1627ed2f3102f',4,'{"type": "play", "moves": [[13, 7], [7, 5]]}','2026-12-30 03:54:18.834015');
INSERT INTO "actions" VALUES('6d391ed1627ed2f3102f',5,'{"type": "resign", "side": "white", "value": 1}','2026-12-30 03:54:20.341545');
INSERT INTO "actions" VALUES('6d391ed1627ed2f3102f',6,'{"type": "accept"}','2026-12-30 03:54:20.359063');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',1,'{"type": "roll", "dice": [1, 6]}','2026-12-30 03:37:19.349929');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',2,'{"type": "play", "moves": [[8, 2], [6, 5]]}','2026-12-30 03:37:19.411871');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',3,'{"type": "roll", "dice": [4, 6]}','2026-12-30 03:37:19.478092');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',4,'{"type": "play", "moves": [[24, 20], [20, 14]]}','2026-12-30 03:37:19.555290');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',5,'{"type": "roll", "dice": [3, 3]}','2026-12-30 03:37:19.623772');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',6,'{"type": "play", "moves": [[25, 22], [6, 3], [6, 3], [6, 3]]}','2026-12-30 03:37:19.703593');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',7,'{"type": "resign", "side": "white", "value": 1}','2026-12-30 03:37:19.775288');
INSERT INTO "actions" VALUES('9e1d215e916765f4922e',8,'{"type": "accept"}','2026-12-30 03:37:19.843271');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',1,'{"type": "roll", "dice": [5, 6]}','2026-12-30 03:37:16.309357');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',2,'{"type": "play", "moves": [[24, 18], [18, 13]]}','2026-12-30 03:37:16.325972');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',3,'{"type": "roll", "dice": [4, 6]}','2026-12-30 03:37:16.377270');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',4,'{"type": "play", "moves": [[8, 2], [6, 2]]}','2026-12-30 03:37:16.440476');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',5,'{"type": "roll", "dice": [3, 3]}','2026-12-30 03:37:16.464278');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',6,'{"type": "play", "moves": [[24, 21], [8, 5], [8, 5], [8, 5]]}','2026-12-30 03:37:16.480846');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',7,'{"type": "roll", "dice": [1, 3]}','2026-12-30 03:37:16.532432');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',8,'{"type": "play", "moves": [[6, 3], [2, 1]]}','2026-12-30 03:37:16.612452');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',9,'{"type": "roll", "dice": [4, 3]}','2026-12-30 03:37:16.637441');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',10,'{"type": "play", "moves": [[13, 9], [13, 10]]}','2026-12-30 03:37:16.656441');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',11,'{"type": "resign", "side": "white", "value": 3}','2026-12-30 03:37:16.699877');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',12,'{"type": "accept"}','2026-12-30 03:37:16.724415');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',13,'{"type": "roll", "dice": [1, 4]}','2026-12-30 03:37:16.962955');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',14,'{"type": "play", "moves": [[8, 4], [24, 23]]}','2026-12-30 03:37:16.981710');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',15,'{"type": "roll", "dice": [4, 1]}','2026-12-30 03:37:17.046205');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',16,'{"type": "play", "moves": [[6, 5], [5, 1]]}','2026-12-30 03:37:17.132584');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',17,'{"type": "roll", "dice": [2, 4]}','2026-12-30 03:37:17.181228');
INSERT INTO "actions" VALUES('bb06e0009880df0c139b',18,'{"type": "play", "moves": [[25, 21], [6, 4]]}','2026-12-30 03:37:17.200209');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',1,'{"type": "roll", "dice": [3, 1]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',2,'{"type": "play", "moves": [[8, 5], [6, 5]]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',3,'{"type": "roll", "dice": [6, 4]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',4,'{"type": "play", "moves": [[24, 18], [13, 9]]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',5,'{"type": "roll", "dice": [2, 1]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',6,'{"type": "play", "moves": [[6, 4], [6, 5]]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',7,'{"type": "roll", "dice": [5, 3]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',8,'{"type": "play", "moves": [[8, 3], [6, 3]]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',9,'{"type": "roll", "dice": [6, 5]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',10,'{"type": "play", "moves": [[6, 1], [8, 2]]}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',11,'{"type": "double"}','2026-12-30 03:37:20.925546');
INSERT INTO "actions" VALUES('c29de480b488b167f45a',12,'{"type": "pass"}','2026-12-30 03:37:20.925546');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE drills (
	owner VARCHAR(64) NOT NULL, 
	"key" VARCHAR(32) NOT NULL, 
	card JSON NOT NULL, 
	started DATETIME NOT NULL, 
	due DATETIME NOT NULL, 
	PRIMARY KEY (owner, "key")
);
INSERT INTO "drills" VALUES('local','8884cc68f1ff11fd5dc5db42fc7cfa37','{"card_id": 1, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2026-12-30T03:47:23.055982+00:00", "last_review": "2026-12-30T03:37:23.055982+00:00"}','2026-12-30 03:37:23.055982','2026-12-30 03:47:23.055982');
INSERT INTO "drills" VALUES('local','cef932396f96c25af810505f44a3df04','{"card_id": 1, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2026-12-30T03:47:23.214676+00:00", "last_review": "2026-12-30T03:37:23.214676+00:00"}','2026-12-30 03:37:23.214676','2026-12-30 03:47:23.214676');
INSERT INTO "drills" VALUES('66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0','5261080d379755068fdfcdc40863c7ec','{"card_id": 1, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2026-12-30T03:47:23.290990+00:00", "last_review": "2026-12-30T03:37:23.290990+00:00"}','2026-12-30 03:37:23.290990','2026-12-30 03:47:23.290990');
CREATE TABLE hints (
	match_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (match_id, version), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "hints" VALUES('2b1ca3bd27dd0c67d0be',5);
INSERT INTO "hints" VALUES('2b1ca3bd27dd0c67d0be',12);
INSERT INTO "hints" VALUES('6d391ed1627ed2f3102f',1);
CREATE TABLE lessons (
	owner VARCHAR(64) NOT NULL, 
	exercise VARCHAR(96) NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (owner, exercise)
);
INSERT INTO "lessons" VALUES('local','goal/last-two','2026-12-30 03:37:22.323470');
INSERT INTO "lessons" VALUES('66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0','goal/last-two','2026-12-30 03:37:22.903856');
INSERT INTO "lessons" VALUES('f01b57226261ae3756b93936e1c4e6b849f9a5b0933fa3b91843bf4195b9d964','goal/last-two','2026-12-30 03:37:22.951920');
INSERT INTO "lessons" VALUES('local','doubles/four-moves','2026-12-30 03:37:22.980619');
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
	fingerprint VARCHAR(64), revision INTEGER DEFAULT '0' NOT NULL, clock JSON, rematch VARCHAR(32), 
	PRIMARY KEY (id)
);
INSERT INTO "matches" VALUES('2b1ca3bd27dd0c67d0be',1,'local','{"kind": "classic", "length": 0, "jacoby": false, "beavers": false}','hmac-sha256-v1','{}','[]','2026-12-30 03:37:15.025255','2026-12-30 03:37:16.220375',17,'[0, 1]',1,'14c4e6de295fa4c69c7814e7a7db0ee7c05032d28bfa1b2a2c29e5d646e12427',19,'null',NULL);
INSERT INTO "matches" VALUES('bb06e0009880df0c139b',1,'local','{"kind": "match", "length": 5, "jacoby": false, "beavers": false}','hmac-sha256-v1','{}','[]','2026-12-30 03:37:16.256611','2026-12-30 03:37:17.200209',18,'[0, 3]',0,'91cbcd8af966e72b3e429675df24bf49cbde436485e517478f06fa75a1e69011',18,'null',NULL);
INSERT INTO "matches" VALUES('51b133312f374c403b4c',1,'local','{"kind": "money", "length": 0, "jacoby": true, "beavers": true}','hmac-sha256-v1','{}','[]','2026-12-30 03:37:17.222406','2026-12-30 03:37:17.582326',6,'[0, 0]',0,'04012199e139e4ef170a03ec4e20087b7fc93db3130cd171dcf9297d694aa4ce',6,'null',NULL);
INSERT INTO "matches" VALUES('63d14a0b146944381b0b',1,'local','{"kind": "classic", "length": 0, "jacoby": false, "beavers": false}','real','{}','[]','2026-12-30 03:37:17.630593','2026-12-30 03:37:17.752472',2,'[0, 0]',0,'402a1c3db8137e1a3745249eea26b01b8cf5a38c4d8a5d0b967e4b54054b7bef',2,'null',NULL);
INSERT INTO "matches" VALUES('5831c2d7092b65d2a880',1,'local','{"kind": "classic", "length": 0, "jacoby": false, "beavers": false}','hmac-sha256-v1','{}','[]','2026-12-30 03:37:17.801938','2026-12-30 03:37:17.801938',0,'[0, 0]',0,NULL,0,'null',NULL);
INSERT INTO "matches" VALUES('4765c1758fe895ab6151',1,'66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0','{"kind": "classic", "length": 0, "jacoby": false, "beavers": false}','hmac-sha256-v1','{}','[]','2026-12-30 03:37:17.848818','2026-12-30 03:37:18.256500',12,'[0, 1]',1,NULL,12,'null',NULL);
INSERT INTO "matches" VALUES('9e1d215e916765f4922e',1,'nobody','{"kind": "match", "length": 1, "jacoby": false, "beavers": false}','hmac-sha256-joint-v1','{}','[]','2026-12-30 03:37:18.301054','2026-12-30 03:37:19.937272',8,'[0, 1]',1,NULL,13,'{"bank": 600, "delay": 12, "left": [600, 600], "since": 1798601839.8424866}','548566419edc744ed38e');
INSERT INTO "matches" VALUES('548566419edc744ed38e',1,'nobody','{"kind": "match", "length": 1, "jacoby": false, "beavers": false}','hmac-sha256-joint-v1','{}','[]','2026-12-30 03:37:19.916680','2026-12-30 03:37:20.685116',2,'[0, 0]',0,NULL,4,'{"bank": 600, "delay": 12, "left": [600, 600], "since": 1798601840.6844945}',NULL);
INSERT INTO "matches" VALUES('efa86aeb18b81e9dc320',1,'nobody','{"kind": "classic", "length": 0, "jacoby": false, "beavers": false}','hmac-sha256-joint-v1','{}','[]','2026-12-30 03:37:20.735183','2026-12-30 03:37:20.735183',0,'[0, 0]',0,NULL,0,'null',NULL);
INSERT INTO "matches" VALUES('1376a330b980cfd53ae9',1,'local','{"kind": "match", "length": 3, "jacoby": false, "beavers": false}','imported','{"date": "2024-05-17", "event": "", "round": "", "site": ""}','[{"flaw": "illegal_play", "game": 0, "action": 5, "line": 7, "text": "42: 24/20 24/19"}]','2026-12-30 03:37:20.865364','2026-12-30 03:37:20.865364',12,'[0, 1]',1,'0f0adb659e14b6f66bf99d11d106fb1c103c2a59ce0b5fd26a403e93a5fa40da',0,'null',NULL);
INSERT INTO "matches" VALUES('c29de480b488b167f45a',1,'local','{"kind": "match", "length": 3, "jacoby": false, "beavers": false}','imported','{"date": "", "event": "", "round": "", "site": ""}','[]','2026-12-30 03:37:20.925546','2026-12-30 03:37:20.925546',12,'[0, 1]',1,'9b4db35f63aa6012c75e44fddeeaff8572e667910a1e73c7bace2e6f0b882aa2',0,'null',NULL);
INSERT INTO "matches" VALUES('6d391ed1627ed2f3102f',1,'local','{"kind": "match", "length": 1, "jacoby": false, "beavers": false}','hmac-sha256-v1','{}','[]','2026-12-30 03:54:15.449200','2026-12-30 03:54:20.359063',6,'[0, 1]',1,NULL,7,'null',NULL);
CREATE TABLE mistakes (
	match_id VARCHAR(32) NOT NULL, 
	side INTEGER NOT NULL, 
	"key" VARCHAR(32) NOT NULL, 
	game INTEGER NOT NULL, 
	played DATETIME NOT NULL, 
	xgid TEXT NOT NULL, 
	rules VARCHAR(16) NOT NULL, 
	action JSON NOT NULL, 
	loss FLOAT NOT NULL, 
	theme VARCHAR(32) NOT NULL, 
	PRIMARY KEY (match_id, side, "key"), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "mistakes" VALUES('c29de480b488b167f45a',0,'cef932396f96c25af810505f44a3df04',1,'2026-12-30 03:37:20.925546','XGID=-a---BDaB---dE--ac-e----B-:0:0:1:21:0:0:0:3:10','match','{"type": "play", "moves": [[6, 4], [6, 5]]}',0.36505,'opening');
INSERT INTO "mistakes" VALUES('c29de480b488b167f45a',1,'8561d4c96acff5c7a548c1e001b8eca0',1,'2026-12-30 03:37:20.925546','XGID=-b----E-CA--eD---bAbca--A-:0:0:1:53:0:0:0:3:10','match','{"type": "play", "moves": [[8, 3], [6, 3]]}',0.429832,'opening');
INSERT INTO "mistakes" VALUES('c29de480b488b167f45a',0,'8884cc68f1ff11fd5dc5db42fc7cfa37',1,'2026-12-30 03:37:20.925546','XGID=-a--ACBaB---dE--ab-d--b-B-:0:0:1:65:0:0:0:3:10','match','{"type": "play", "moves": [[6, 1], [8, 2]]}',1.183827,'opening');
INSERT INTO "mistakes" VALUES('c29de480b488b167f45a',1,'6ae653c1fbb9d1f573ce9dde72de558b',1,'2026-12-30 03:37:20.925546','XGID=-b-B--D-BA--eD---aAaca-aaA:0:0:1:00:0:0:0:3:10','match','{"type": "double"}',0.117747,'doubling');
INSERT INTO "mistakes" VALUES('1376a330b980cfd53ae9',1,'841d3e8508f26100c9c40cb05688339e',1,'2024-05-17 12:00:00.000000','XGID=-a---aE-CA--eD---bAdb---A-:0:0:1:53:0:0:0:3:10','match','{"type": "play", "moves": [[8, 3], [6, 3]]}',0.105711,'opening');
INSERT INTO "mistakes" VALUES('1376a330b980cfd53ae9',0,'7327e99fdfbb814369a3a4a5460a79cd',1,'2024-05-17 12:00:00.000000','XGID=-a---BDaB---dE--ab-dA-b-A-:0:0:1:65:0:0:0:3:10','match','{"type": "play", "moves": [[6, 1], [8, 2]]}',0.913715,'opening');
INSERT INTO "mistakes" VALUES('1376a330b980cfd53ae9',0,'fbce3e0521d6f389ad6cc7b6b592cc7f',1,'2024-05-17 12:00:00.000000','XGID=aAA--BCaA---dE--ab-dA-b-A-:0:0:-1:D:0:0:0:3:10','match','{"type": "pass"}',0.593682,'taking');
INSERT INTO "mistakes" VALUES('bb06e0009880df0c139b',1,'5b8222674ee62d7ecef68c058fd7716c',1,'2026-12-30 03:37:16.724415','XGID=-b----E-C---eF---b-d---bA-:0:0:1:33:0:0:0:5:10','match','{"type": "play", "moves": [[24, 21], [8, 5], [8, 5], [8, 5]]}',0.27291,'opening');
INSERT INTO "mistakes" VALUES('bb06e0009880df0c139b',0,'fe29e2cff52d083fc674b8346f14b666',1,'2026-12-30 03:37:16.724415','XGID=--B-a-D-B---fE-----ec---B-:0:0:1:31:0:0:0:5:10','match','{"type": "play", "moves": [[6, 3], [2, 1]]}',0.368512,'opening');
INSERT INTO "mistakes" VALUES('2b1ca3bd27dd0c67d0be',0,'0fd8cf19d5fa6e4f96860a3d441aed9d',1,'2026-12-30 03:37:16.220375','XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:6','classic','{"type": "play", "moves": [[6, 3], [3, 2]]}',0.310489,'opening');
INSERT INTO "mistakes" VALUES('2b1ca3bd27dd0c67d0be',0,'188d95ca91a2fad39a8eaa873f3cd362',1,'2026-12-30 03:37:16.220375','XGID=-bA---D-C---dE---c-e-a--B-:0:0:1:33:0:0:0:0:6','classic','{"type": "play", "moves": [[6, 3], [6, 3], [6, 3], [6, 3]]}',0.833933,'opening');
INSERT INTO "mistakes" VALUES('2b1ca3bd27dd0c67d0be',0,'3e96f226289caa7b014570c04262122d',1,'2026-12-30 03:37:16.220375','XGID=-bAD----C---dE---b-d-ab-B-:0:0:1:62:0:0:0:0:6','classic','{"type": "play", "moves": [[8, 6], [8, 2]]}',0.16131,'opening');
INSERT INTO "mistakes" VALUES('9e1d215e916765f4922e',1,'2e65fba7ec571145a3ed779a1bc438b4',1,'2026-12-30 03:37:19.843271','XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:1:10','match','{"type": "play", "moves": [[8, 2], [6, 5]]}',0.179592,'opening');
INSERT INTO "mistakes" VALUES('9e1d215e916765f4922e',1,'198a1ab29c44a6971108a58632e0ac7c',1,'2026-12-30 03:37:19.843271','XGID=-aA---D-B--aeE---c-e----BA:0:0:1:33:0:0:0:1:10','match','{"type": "play", "moves": [[25, 22], [6, 3], [6, 3], [6, 3]]}',0.213132,'opening');
INSERT INTO "mistakes" VALUES('4765c1758fe895ab6151',1,'3e15ac165daf45efec49354367bec1c1',1,'2026-12-30 03:37:18.256500','XGID=-b----E-C---eE---c-e----B-:0:0:1:51:0:0:0:0:6','classic','{"type": "play", "moves": [[8, 3], [24, 23]]}',0.137231,'opening');
INSERT INTO "mistakes" VALUES('4765c1758fe895ab6151',1,'528d0024ebd922c190f28348c0baa0e9',1,'2026-12-30 03:37:18.256500','XGID=-a----EaB---eE---c-e---AAA:0:0:1:54:0:0:0:0:6','classic','{"type": "play", "moves": [[25, 20], [20, 16]]}',0.139264,'opening');
INSERT INTO "mistakes" VALUES('4765c1758fe895ab6151',0,'5261080d379755068fdfcdc40863c7ec',1,'2026-12-30 03:37:18.256500','XGID=-aa---E-Ca--eE---bAe----A-:0:0:1:62:0:0:0:0:6','classic','{"type": "play", "moves": [[18, 16], [16, 10]]}',0.098969,'opening');
INSERT INTO "mistakes" VALUES('4765c1758fe895ab6151',1,'5a0cf7f55fd5f978fd719bfa484fdfba',1,'2026-12-30 03:37:18.256500','XGID=-a----E-B---eE-aAc-e---AA-:0:0:1:66:0:0:0:0:6','classic','{"type": "play", "moves": [[24, 18], [16, 10], [8, 2], [8, 2]]}',0.203766,'opening');
INSERT INTO "mistakes" VALUES('6d391ed1627ed2f3102f',0,'569cb0572b60fb54618ca5db4e8bafb7',1,'2026-12-30 03:54:17.274097','XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:1:10','match','{"type": "play", "moves": [[8, 6], [8, 3]]}',0.167741,'opening');
CREATE TABLE parts (
	match_id VARCHAR(32) NOT NULL, 
	game INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	part BLOB NOT NULL, 
	PRIMARY KEY (match_id, game, side), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "parts" VALUES('9e1d215e916765f4922e',1,0,X'15345A9E42798254D577629924A3C0B2');
INSERT INTO "parts" VALUES('9e1d215e916765f4922e',1,1,X'6E54B37396129CE1A4CC9E71E12F62C4');
INSERT INTO "parts" VALUES('548566419edc744ed38e',1,0,X'92118410247C6BA5FE75F16E253928CB');
INSERT INTO "parts" VALUES('548566419edc744ed38e',1,1,X'D14768A7AFC2AC54EFBB1CFDF0178BC4');
CREATE TABLE performances (
	match_id VARCHAR(32) NOT NULL, 
	side INTEGER NOT NULL, 
	game INTEGER NOT NULL, 
	played DATETIME NOT NULL, 
	helped BOOLEAN NOT NULL, 
	decisions INTEGER NOT NULL, 
	loss FLOAT NOT NULL, 
	themes JSON NOT NULL, 
	PRIMARY KEY (match_id, side, game), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "performances" VALUES('c29de480b488b167f45a',0,1,'2026-12-30 03:37:20.925546',0,5,1.548877,'{"opening": [3, 1.548877], "doubling": [1, 0.0], "taking": [1, 0.0]}');
INSERT INTO "performances" VALUES('c29de480b488b167f45a',1,1,'2026-12-30 03:37:20.925546',0,3,0.569779,'{"opening": [2, 0.452032], "doubling": [1, 0.117747]}');
INSERT INTO "performances" VALUES('1376a330b980cfd53ae9',0,1,'2024-05-17 12:00:00.000000',0,5,1.507397,'{"opening": [2, 0.913715], "doubling": [2, 0.0], "taking": [1, 0.593682]}');
INSERT INTO "performances" VALUES('1376a330b980cfd53ae9',1,1,'2024-05-17 12:00:00.000000',0,3,0.202938,'{"opening": [2, 0.127911], "doubling": [1, 0.075027]}');
INSERT INTO "performances" VALUES('bb06e0009880df0c139b',0,1,'2026-12-30 03:37:16.724415',0,2,0.368512,'{"opening": [2, 0.368512]}');
INSERT INTO "performances" VALUES('bb06e0009880df0c139b',1,1,'2026-12-30 03:37:16.724415',0,4,0.274148,'{"opening": [3, 0.27291], "doubling": [1, 0.001238]}');
INSERT INTO "performances" VALUES('2b1ca3bd27dd0c67d0be',0,1,'2026-12-30 03:37:16.220375',1,3,1.30573200000000011478e+00,'{"opening": [3, 1.305732]}');
INSERT INTO "performances" VALUES('2b1ca3bd27dd0c67d0be',1,1,'2026-12-30 03:37:16.220375',1,5,0.097097,'{"opening": [3, 0.091156], "doubling": [2, 0.005941]}');
INSERT INTO "performances" VALUES('9e1d215e916765f4922e',0,1,'2026-12-30 03:37:19.843271',0,1,0.0,'{"opening": [1, 0.0]}');
INSERT INTO "performances" VALUES('9e1d215e916765f4922e',1,1,'2026-12-30 03:37:19.843271',0,2,3.92723999999999962007e-01,'{"opening": [2, 0.392724]}');
INSERT INTO "performances" VALUES('4765c1758fe895ab6151',0,1,'2026-12-30 03:37:18.256500',0,2,1.17998999999999992782e-01,'{"opening": [2, 0.117999]}');
INSERT INTO "performances" VALUES('4765c1758fe895ab6151',1,1,'2026-12-30 03:37:18.256500',0,3,0.480261,'{"opening": [3, 0.480261]}');
INSERT INTO "performances" VALUES('6d391ed1627ed2f3102f',0,1,'2026-12-30 03:54:20.359063',1,1,0.0,'{"opening": [1, 0.0]}');
INSERT INTO "performances" VALUES('6d391ed1627ed2f3102f',1,1,'2026-12-30 03:54:20.359063',1,1,0.055384,'{"opening": [1, 0.055384]}');
CREATE TABLE reviewed (
	match_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (match_id), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "reviewed" VALUES('c29de480b488b167f45a',12);
INSERT INTO "reviewed" VALUES('1376a330b980cfd53ae9',12);
INSERT INTO "reviewed" VALUES('63d14a0b146944381b0b',2);
INSERT INTO "reviewed" VALUES('bb06e0009880df0c139b',18);
INSERT INTO "reviewed" VALUES('2b1ca3bd27dd0c67d0be',17);
INSERT INTO "reviewed" VALUES('9e1d215e916765f4922e',8);
INSERT INTO "reviewed" VALUES('4765c1758fe895ab6151',12);
INSERT INTO "reviewed" VALUES('6d391ed1627ed2f3102f',6);
CREATE TABLE reviews (
	match_id VARCHAR(32) NOT NULL, 
	game INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	body JSON NOT NULL, 
	PRIMARY KEY (match_id, game), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES('c29de480b488b167f45a',1,1,'{"steps": [[1, 0, {"options": [["-b---BD-B---eE---c-e----B-", 0.27775, [0.554675, 0.169623, 0.007306, 0.114163, 0.005026], 2, 1], ["-b----E-C-A-eD---c-e---AA-", -0.00515, [0.49713, 0.136242, 0.005524, 0.133523, 0.005621], 0, 2], ["-b---AD-C-A-eD---c-e----B-", -0.02221, [0.495086, 0.138278, 0.005799, 0.143392, 0.008273], 0, 3], ["-b----E-CA--eD---c-e----B-", -0.02512, [0.492234, 0.14094, 0.006265, 0.137911, 0.006695], 0, 4], ["-b----E-C---eE---c-e-A-A--", -0.03498, [0.49195, 0.123385, 0.005285, 0.130864, 0.004804], 0, 5]], "chosen": 0, "counted": true}, 0.0], [3, 1, {"options": [["-b----E-C---eEA--b-db---A-", -0.37731, [0.427503, 0.09004, 0.003828, 0.180904, 0.005935], 2, 1], ["-b----E-CA--eD---bAdb---A-", -0.39951, [0.425159, 0.106959, 0.005214, 0.202968, 0.00918], 2, 2], ["-bB---D-B---eE---b-db---B-", -0.41962, [0.413778, 0.123105, 0.005687, 0.190818, 0.009204], 1, 3], ["-b----EACA--eC---b-db---B-", -0.54607, [0.389114, 0.103522, 0.004951, 0.206833, 0.01494], 0, 4], ["-b-A--E-C---eD---b-db---B-", -0.56353, [0.385876, 0.10055, 0.004749, 0.206745, 0.011627], 0, 5]], "chosen": 1, "counted": true}, 0.002184], [4, 0, {"cube": {"no_double": 0.399509, "take": 0.215796, "pass_": 1.0, "double": false, "accept": true, "beaver": false, "chances": [0.574841, 0.202968, 0.00918, 0.106959, 0.005214]}, "action": "no_double", "depth": 2}, 0.0], [5, 0, {"options": [["aa---BDAA--AdD--ac-e----B-", 0.24763, [0.546628, 0.177799, 0.008411, 0.128187, 0.007808], 2, 1], ["aa---CD-A---dE--ac-e----B-", 0.24262, [0.543354, 0.183289, 0.00825, 0.121069, 0.005901], 2, 2], ["aa---BDAA---dE--ac-e--A-A-", 0.24094, [0.542957, 0.17632, 0.008638, 0.122106, 0.00621], 2, 3], ["aa---BEA----dE--ac-e----B-", 0.09332, [0.514146, 0.164324, 0.007277, 0.131674, 0.006915], 0, 4], ["aa--ABCAA---dE--ac-e----B-", 0.01033, [0.504901, 0.154448, 0.007351, 0.16266, 0.012813], 0, 5], ["-a--ACBaB---dE--ac-e----B-", -0.11742, [0.471889, 0.12715, 0.00465, 0.136698, 0.006773], 2, 13]], "chosen": 5, "counted": true}, 0.035905], [7, 1, {"options": [["ab----E-CA--eE---b-bcA----", 0.17089, [0.535524, 0.154781, 0.010188, 0.12823, 0.004586], 2, 1], ["ab----E-DA--eC---bAbcA----", -0.02031, [0.493442, 0.147943, 0.009477, 0.144414, 0.006419], 0, 2], ["ab----E-CA--eD--AbAbc-----", -0.02247, [0.499057, 0.134738, 0.007958, 0.153652, 0.006864], 0, 3], ["-b----E-CAA-eD---b-bca--A-", -0.2015, [0.461115, 0.122858, 0.006493, 0.173439, 0.006726], 0, 4], ["ab--A-E-C---eD---bAbcA----", -0.22459, [0.456111, 0.120764, 0.006986, 0.167443, 0.007829], 0, 5], ["-b-B--D-BA--eD---bAbca--A-", -0.258942, [0.450802, 0.135693, 0.008181, 0.195262, 0.008982], 2, 6]], "chosen": 5, "counted": true}, 0.042277], [9, 0, {"options": [["aa--ACBAC---dC--ab-d--b-B-", 0.06608, [0.515992, 0.166557, 0.00845, 0.169851, 0.014496], 2, 1], ["aaA-ACB-B---dD--ab-d--b-B-", -0.12063, [0.47904, 0.159398, 0.007988, 0.190845, 0.016309], 0, 2], ["-a--ACBaB---dF--ab-d--b-A-", -0.24979, [0.450773, 0.102877, 0.003928, 0.158123, 0.005556], 0, 3], ["-a--ACBaC---dD--abAd--b-A-", -0.28577, [0.448896, 0.121911, 0.006008, 0.200223, 0.009757], 0, 4], ["aa-AACBAA---dD--ab-d--b-B-", -0.39392, [0.437775, 0.13453, 0.006783, 0.258404, 0.038628], 0, 5], ["aAA-ACAaA---dE--ab-d--b-B-", -1.117747, [0.278782, 0.053204, 0.002011, 0.351267, 0.051155], 2, 11]], "chosen": 5, "counted": true}, 0.116437], [10, 1, {"cube": {"no_double": 1.117747, "take": 1.567059, "pass_": 1.0, "double": false, "accept": false, "beaver": false, "chances": [0.721218, 0.351267, 0.051155, 0.053204, 0.002011]}, "action": "double", "depth": 2}, 0.011581], [11, 0, {"cube": {"no_double": 1.117747, "take": 1.567059, "pass_": 1.0, "double": false, "accept": false, "beaver": false, "chances": [0.721218, 0.351267, 0.051155, 0.053204, 0.002011]}, "action": "pass", "depth": 2}, 0.0]], "rolls": [[0, 0, 0.275546], [2, 1, -0.111198], [4, 0, -0.154284], [6, 1, 0.052477], [8, 0, -0.192219]], "split": [-0.002056, -0.0963, 0.0]}');
INSERT INTO "reviews" VALUES('1376a330b980cfd53ae9',1,1,'{"steps": [[1, 0, {"options": [["-b---BD-B---eE---c-e----B-", 0.27775, [0.554675, 0.169623, 0.007306, 0.114163, 0.005026], 2, 1], ["-b----E-C-A-eD---c-e---AA-", -0.00515, [0.49713, 0.136242, 0.005524, 0.133523, 0.005621], 0, 2], ["-b---AD-C-A-eD---c-e----B-", -0.02221, [0.495086, 0.138278, 0.005799, 0.143392, 0.008273], 0, 3], ["-b----E-CA--eD---c-e----B-", -0.02512, [0.492234, 0.14094, 0.006265, 0.137911, 0.006695], 0, 4], ["-b----E-C---eE---c-e-A-A--", -0.03498, [0.49195, 0.123385, 0.005285, 0.130864, 0.004804], 0, 5]], "chosen": 0, "counted": true}, 0.0], [3, 1, {"options": [["-b----E-C---eEA--b-db---A-", -0.37731, [0.427503, 0.09004, 0.003828, 0.180904, 0.005935], 2, 1], ["-b----E-CA--eD---bAdb---A-", -0.39951, [0.425159, 0.106959, 0.005214, 0.202968, 0.00918], 2, 2], ["-bB---D-B---eE---b-db---B-", -0.41962, [0.413778, 0.123105, 0.005687, 0.190818, 0.009204], 1, 3], ["-b----EACA--eC---b-db---B-", -0.54607, [0.389114, 0.103522, 0.004951, 0.206833, 0.01494], 0, 4], ["-b-A--E-C---eD---b-db---B-", -0.56353, [0.385876, 0.10055, 0.004749, 0.206745, 0.011627], 0, 5]], "chosen": 1, "counted": true}, 0.002184], [4, 0, {"cube": {"no_double": 0.399509, "take": 0.215796, "pass_": 1.0, "double": false, "accept": true, "beaver": false, "chances": [0.574841, 0.202968, 0.00918, 0.106959, 0.005214]}, "action": "no_double", "depth": 2}, 0.0], [7, 1, {"options": [["-a---aF-C---eE---b-db---A-", -0.281, [0.446848, 0.080082, 0.003057, 0.156972, 0.004034], 2, 1], ["aa---AE-BA--eE---b-db---A-", -0.36661, [0.427722, 0.105966, 0.004511, 0.183018, 0.008675], 1, 2], ["-a---aE-CA--eE---b-dbA----", -0.37556, [0.424646, 0.085491, 0.003652, 0.169569, 0.005443], 1, 3], ["-a-B-aD-BA--eD---bAdb---A-", -0.386711, [0.423596, 0.115507, 0.005624, 0.194725, 0.0097], 2, 4], ["bA---AD-BA--eD---bAdb---A-", -0.40692, [0.422402, 0.117131, 0.003569, 0.208123, 0.015792], 0, 5]], "chosen": 3, "counted": true}, 0.010397], [8, 0, {"cube": {"no_double": 0.386711, "take": 0.203939, "pass_": 1.0, "double": false, "accept": true, "beaver": false, "chances": [0.576404, 0.194725, 0.0097, 0.115507, 0.005624]}, "action": "no_double", "depth": 2}, 0.0], [9, 0, {"options": [["bA---BCAB---dD--ab-dA-b-A-", 0.43237, [0.576916, 0.232417, 0.009206, 0.129497, 0.007792], 2, 1], ["aa---BDAC---dC--ab-dA-b-A-", 0.33483, [0.566294, 0.199276, 0.01134, 0.128972, 0.006915], 1, 2], ["aa---BDAB---dD-Aab-d--b-A-", 0.26343, [0.556388, 0.172261, 0.009159, 0.138751, 0.00694], 0, 3], ["aaA--BD-B---dD--ab-dA-b-A-", 0.15248, [0.529234, 0.178226, 0.009156, 0.147942, 0.007969], 0, 4], ["-a---BDaC---dDA-ab-d--b-A-", -0.10613, [0.478647, 0.112359, 0.004657, 0.136432, 0.004352], 0, 5], ["aAA--BCaA---dE--ab-dA-b-A-", -0.481345, [0.405419, 0.126863, 0.004654, 0.233321, 0.022318], 2, 14]], "chosen": 5, "counted": true}, 0.089869], [10, 1, {"cube": {"no_double": 0.481345, "take": 0.406318, "pass_": 1.0, "double": false, "accept": true, "beaver": false, "chances": [0.594581, 0.233321, 0.022318, 0.126863, 0.004654]}, "action": "double", "depth": 2}, 0.007379], [11, 0, {"cube": {"no_double": 0.481345, "take": 0.406318, "pass_": 1.0, "double": false, "accept": true, "beaver": false, "chances": [0.594581, 0.233321, 0.022318, 0.126863, 0.004654]}, "action": "pass", "depth": 2}, 0.058392]], "rolls": [[0, 0, 0.275546], [2, 1, -0.111198], [4, 0, -0.003019], [6, 1, -0.322792], [8, 0, 0.059218]], "split": [0.072234, -0.128301, -0.042289]}');
INSERT INTO "reviews" VALUES('bb06e0009880df0c139b',1,1,'{"steps": [[1, 1, {"options": [["-b----E-C---eF---c-e----A-", 0.10641, [0.531861, 0.116433, 0.005211, 0.119048, 0.003451], 2, 1], ["-b----E-D---eD---cAe----A-", 0.0342, [0.511355, 0.129798, 0.006394, 0.133104, 0.00463], 1, 2], ["-b----EAD---eC---c-e----B-", -0.05243, [0.48409, 0.139386, 0.007035, 0.140663, 0.007116], 0, 3], ["-bA---E-C---eD---c-e----B-", -0.14601, [0.465525, 0.133012, 0.006706, 0.15869, 0.007452], 0, 4], ["-b-A--E-B---eE---cAe----A-", -0.20414, [0.459141, 0.114437, 0.005103, 0.170122, 0.00781], 0, 5]], "chosen": 0, "counted": true}, 0.0], [3, 0, {"options": [["-aB---D-B---fE---c-e----B-", -0.17334, [0.447378, 0.126083, 0.003484, 0.126593, 0.005894], 2, 1], ["-a----E-CA--fD---cAe----A-", -0.18531, [0.45104, 0.103542, 0.003613, 0.12501, 0.005303], 2, 2], ["-a----E-C---fEA--c-e----A-", -0.23289, [0.442894, 0.092214, 0.002983, 0.130121, 0.004528], 1, 3], ["-a----EAC---fD---c-eA---A-", -0.24406, [0.434466, 0.111315, 0.003622, 0.131708, 0.005984], 1, 4], ["-a----EACA--fC---c-e----B-", -0.25372, [0.432698, 0.1201, 0.003907, 0.13992, 0.00838], 1, 5]], "chosen": 0, "counted": true}, 0.0], [5, 1, {"options": [["-b-B--C-C-B-eD---b-d---bA-", 0.50715, [0.627448, 0.167583, 0.008384, 0.095683, 0.002629], 2, 1], ["-b-B-BC-A---eF---b-d---bA-", 0.45382, [0.606435, 0.195592, 0.008686, 0.107931, 0.003529], 1, 2], ["-b----EBC---eD---b-d---bA-", 0.40114, [0.608604, 0.138936, 0.006099, 0.097232, 0.002367], 1, 3], ["-b---BE-A-B-eD---b-d---bA-", 0.38885, [0.592937, 0.178057, 0.008928, 0.112591, 0.003738], 0, 4], ["-b----E-C-D-eB---b-d---bA-", 0.3307, [0.588971, 0.142451, 0.00759, 0.112738, 0.003075], 0, 5], ["-b---CE-----eF---b-d-A-b--", 0.23424, [0.55995, 0.1566, 0.008985, 0.131182, 0.00359], 2, 10]], "chosen": 5, "counted": true}, 0.020988], [7, 0, {"options": [["--B-aBC-A---fE-----ec---B-", -0.37622, [0.398049, 0.112718, 0.002856, 0.144237, 0.008119], 2, 1], ["--B-a-D-B---fE-----ecA-A--", -0.42436, [0.394046, 0.095761, 0.00309, 0.162792, 0.005921], 1, 2], ["a-B-A-D-A---fE-----ec---B-", -0.43084, [0.398716, 0.115154, 0.003251, 0.185579, 0.013601], 1, 3], ["--BAa-C-B---fE-----ec--AA-", -0.47483, [0.383825, 0.101559, 0.003061, 0.182661, 0.0084], 0, 4], ["--B-a-D-B-A-fD-----ec--AA-", -0.47571, [0.384228, 0.105248, 0.003247, 0.186439, 0.009498], 0, 5], ["-AAAa-C-B---fE-----ec---B-", -0.744732, [0.318861, 0.082097, 0.001916, 0.185325, 0.011455], 2, 16]], "chosen": 5, "counted": true}, 0.02834], [8, 1, {"cube": {"no_double": 0.743494, "take": 0.744732, "pass_": 1.0, "double": true, "accept": true, "beaver": false, "chances": [0.681139, 0.185325, 0.011455, 0.082097, 0.001916]}, "action": "no_double", "depth": 2}, 9.5e-05], [9, 1, {"options": [["-b---CE--AA-eD---b-c-Aaaa-", 0.75248, [0.673978, 0.191241, 0.012909, 0.088344, 0.002006], 2, 1], ["-b---CE--A--eE---bAc--aaa-", 0.64149, [0.659554, 0.174829, 0.01131, 0.085946, 0.002108], 0, 2], ["-bB--BD-----eF---b-c-Aaaa-", 0.64027, [0.654316, 0.184425, 0.011188, 0.093261, 0.001969], 1, 3], ["-b-A-CD--A--eE---b-c-Aaaa-", 0.62312, [0.643795, 0.215289, 0.014598, 0.106168, 0.003143], 0, 4], ["-b---CE-----eFA--b-c--aaa-", 0.58971, [0.654522, 0.144539, 0.007744, 0.076581, 0.001798], 0, 5]], "chosen": 0, "counted": true}, 0.0]], "rolls": [[0, 1, 0.104488], [2, 0, -0.075601], [4, 1, 0.314266], [6, 0, -0.134983], [8, 1, -0.007737]], "split": [-0.050613, -0.007257, -0.186949]}');
INSERT INTO "reviews" VALUES('2b1ca3bd27dd0c67d0be',1,1,'{"steps": [[1, 0, {"options": [["-b---BD-B---eE---c-e----B-", 0.16884, [0.554806, 0.168361, 0.007379, 0.114358, 0.005012], 2, 1], ["-b----E-C-A-eD---c-e---AA-", -0.00952, [0.49713, 0.136242, 0.005524, 0.133523, 0.005621], 0, 2], ["-b---AD-C-A-eD---c-e----B-", -0.01421, [0.495086, 0.138278, 0.005799, 0.143392, 0.008273], 0, 3], ["-b----E-C---eE---c-e-A-A--", -0.02587, [0.49195, 0.123385, 0.005285, 0.130864, 0.004804], 0, 4], ["-b----E-CA--eD---c-e----B-", -0.02606, [0.492234, 0.14094, 0.006265, 0.137911, 0.006695], 0, 5], ["-bA---D-C---eE---c-e----B-", -0.141649, [0.454001, 0.122691, 0.005434, 0.161262, 0.00807], 2, 13]], "chosen": 5, "counted": true}, 0.310489], [3, 1, {"options": [["-b----E-C-A-eD---cAd---aA-", 0.06088, [0.519481, 0.13331, 0.006044, 0.138219, 0.00554], 2, 1], ["-b----E-C---eE-A-c-d---aA-", 0.03956, [0.512268, 0.120733, 0.005578, 0.140386, 0.004583], 2, 2], ["-b----EAC---eD---c-d-A-aA-", 0.01776, [0.506195, 0.143408, 0.006717, 0.136511, 0.005897], 1, 3], ["-b----EAC-A-eC---c-d---aB-", 0.01773, [0.506005, 0.155712, 0.008075, 0.141607, 0.008261], 1, 4], ["-b--A-E-C---eD---c-d---aB-", 0.001504, [0.500805, 0.144445, 0.006812, 0.148199, 0.007548], 2, 5], ["-b----E-C---eE---cAd-A-a--", -0.00268, [0.498487, 0.117552, 0.005626, 0.14534, 0.004373], 1, 6]], "chosen": 4, "counted": true}, 0.059376], [5, 0, {"options": [["abA--BD-A---dE---c-e-B----", 0.24498, [0.578836, 0.183773, 0.010074, 0.093052, 0.003576], 2, 1], ["abB---D-B---dE---c-e-B----", 0.24436, [0.579065, 0.187299, 0.011583, 0.09506, 0.003526], 2, 2], ["abA---D-C-B-dC---c-e-B----", 0.22159, [0.571485, 0.156569, 0.007605, 0.09144, 0.003349], 2, 3], ["abB---D-B-A-dD---c-e-A--A-", 0.21983, [0.571099, 0.210116, 0.017156, 0.105077, 0.004529], 2, 4], ["abA--CD-----dE---c-e-A--A-", 0.20559, [0.566957, 0.191894, 0.012354, 0.10752, 0.004831], 1, 5], ["-bAD----C---dE---c-e-a--B-", -0.588953, [0.312418, 0.071091, 0.003151, 0.260838, 0.015072], 2, 73]], "chosen": 5, "counted": true}, 0.833933], [6, 1, {"cube": {"no_double": 0.588953, "take": 0.526619, "pass_": 1.0, "double": false, "accept": true, "beaver": false, "chances": [0.687582, 0.260838, 0.015072, 0.071091, 0.003151]}, "action": "no_double", "depth": 2}, 0.0], [7, 1, {"options": [["-b-BA-D-B---eD---c----daB-", 0.491, [0.65712, 0.252128, 0.012706, 0.084136, 0.004306], 2, 1], ["-b--A-E-C-A-eC---c-A--daA-", 0.38533, [0.623879, 0.210744, 0.010375, 0.105007, 0.004508], 0, 2], ["-b--A-E-D-A-eB---c----daB-", 0.38177, [0.623483, 0.219722, 0.011055, 0.099638, 0.005655], 1, 3], ["-b--AAE-C---eC---c----daB-", 0.37357, [0.620035, 0.221648, 0.011215, 0.105178, 0.005778], 0, 4], ["-b--A-E-D---eC---c---AdaA-", 0.35872, [0.616143, 0.206274, 0.009964, 0.101194, 0.003677], 0, 5]], "chosen": 0, "counted": true}, 0.0], [9, 0, {"options": [["-bBD----B--AdD---b-d-ab-B-", -0.61093, [0.306862, 0.082634, 0.00477, 0.275349, 0.015228], 2, 1], ["-bAD-A--C---dD---b-d-ab-B-", -0.71479, [0.272545, 0.063982, 0.003114, 0.300824, 0.023493], 1, 2], ["-bAD----C---dE--Ab-d-ab-A-", -0.7201, [0.272215, 0.053279, 0.00236, 0.35795, 0.018393], 0, 3], ["-bAD---AC--AdC---b-d-ab-B-", -0.72192, [0.27114, 0.062825, 0.003065, 0.315704, 0.032033], 0, 4], ["-bBD--A-A---dE---b-d-ab-B-", -0.77224, [0.260402, 0.063868, 0.003035, 0.323559, 0.02573], 2, 5]], "chosen": 4, "counted": true}, 0.16131], [10, 1, {"cube": {"no_double": 0.766299, "take": 0.77224, "pass_": 1.0, "double": true, "accept": true, "beaver": false, "chances": [0.739598, 0.323559, 0.02573, 0.063868, 0.003035]}, "action": "no_double", "depth": 2}, 0.005941], [11, 1, {"options": [["ab-BA-D-B---eD---a-A-Adb--", 0.7383, [0.725739, 0.296537, 0.02353, 0.061252, 0.001757], 2, 1], ["ab-BA-D-B-A-eC---a-A--dbA-", 0.70652, [0.717095, 0.305374, 0.026642, 0.071482, 0.002996], 2, 2], ["ab-BA-D-B---eD--Aa----dbA-", 0.63786, [0.698697, 0.275252, 0.022236, 0.079164, 0.002873], 1, 3], ["ab-CA-C-B---eD---a-A--dbA-", 0.60227, [0.69092, 0.277786, 0.02035, 0.076921, 0.002648], 0, 4], ["-b-BA-D-C-A-eB---a-a--dbB-", 0.5213, [0.668214, 0.259866, 0.016746, 0.096798, 0.005782], 0, 5]], "chosen": 1, "counted": true}, 0.03178]], "rolls": [[0, 0, 0.16273], [2, 1, -0.09109], [4, 0, 0.251613], [6, 1, -0.104648], [8, 0, -0.130398], [10, 1, -0.037207]], "split": [0.502115, -1.208635, -0.29348]}');
INSERT INTO "reviews" VALUES('9e1d215e916765f4922e',1,1,'{"steps": [[1, 1, {"options": [["-b----EBB---eD---c-e----B-", 0.07373, [0.536866, 0.149164, 0.006531, 0.120244, 0.005028], 2, 1], ["-b----E-C---eE---cAe---A--", -0.02039, [0.489804, 0.116787, 0.005145, 0.13932, 0.004776], 1, 2], ["-b----EAC---eD---c-e---AA-", -0.03097, [0.484513, 0.13463, 0.005555, 0.139031, 0.006278], 0, 3], ["-b---AD-C---eE---cAe----A-", -0.03496, [0.482519, 0.115252, 0.004938, 0.153458, 0.006755], 0, 4], ["-b---ADAC---eD---c-e----B-", -0.04244, [0.478781, 0.130042, 0.00546, 0.151137, 0.009087], 0, 5], ["-bA--AD-B---eE---c-e----B-", -0.105862, [0.447069, 0.121058, 0.004661, 0.169473, 0.010976], 2, 9]], "chosen": 5, "counted": true}, 0.089796], [3, 0, {"options": [["ab----E-C---eEA--b-d---aA-", 0.16846, [0.58423, 0.166299, 0.010756, 0.108114, 0.003525], 2, 1], ["ab----E-C---eE---bAdA--a--", 0.14419, [0.572093, 0.163815, 0.010864, 0.111028, 0.003598], 2, 2], ["ab----EAC---eD---b-dA--aA-", 0.14417, [0.572086, 0.183746, 0.011922, 0.098662, 0.003868], 2, 3], ["abA---E-B---eE---b-dA--aA-", 0.05891, [0.529454, 0.15774, 0.008807, 0.123587, 0.00504], 0, 4], ["-b----E-CA--eD---bAda--aA-", 0.01056, [0.505282, 0.137911, 0.007432, 0.167097, 0.006584], 0, 5]], "chosen": 0, "counted": true}, 0.0], [5, 1, {"options": [["-aA--BD---AaeD---c-e--A-B-", -0.13961, [0.430193, 0.12543, 0.00413, 0.167601, 0.012483], 2, 1], ["-aA--BD----aeE---c-e-AA-A-", -0.14966, [0.425168, 0.118419, 0.003725, 0.165968, 0.010174], 2, 2], ["-aA---D-B-AaeD---c-e-BA---", -0.15148, [0.424259, 0.103749, 0.003144, 0.135298, 0.005633], 2, 3], ["-aA---D-B-BaeC---c-e-AA-A-", -0.15452, [0.42274, 0.113635, 0.003962, 0.16498, 0.009879], 2, 4], ["-aA---D-B-CaeB---c-e--A-B-", -0.17905, [0.410476, 0.112009, 0.003726, 0.168146, 0.011355], 1, 5], ["-aAC--A-B--aeE---c-e--A-B-", -0.352742, [0.323629, 0.068471, 0.002293, 0.2397, 0.020842], 2, 32]], "chosen": 5, "counted": true}, 0.106566]], "rolls": [[0, 1, 0.071097], [2, 0, 0.05478], [4, 1, 0.031427]], "split": [-0.019991, 0.196362, -0.676371]}');
INSERT INTO "reviews" VALUES('4765c1758fe895ab6151',1,1,'{"steps": [[1, 1, {"options": [["-b----E-D---eD---c-e---AA-", 0.00351, [0.501493, 0.132873, 0.00528, 0.128438, 0.004723], 2, 1], ["-b---AD-D---eD---c-e----B-", -0.01344, [0.495728, 0.135087, 0.005681, 0.133713, 0.006487], 2, 2], ["-b----E-C---eE---cAe----A-", -0.0147, [0.494856, 0.117323, 0.005249, 0.138182, 0.004916], 2, 3], ["-b----EAC---eD---c-e----B-", -0.07343, [0.476127, 0.133615, 0.005998, 0.142501, 0.00726], 1, 4], ["-b-A--E-B---eE---c-e---AA-", -0.133721, [0.456887, 0.12587, 0.005033, 0.165596, 0.008325], 2, 5]], "chosen": 4, "counted": true}, 0.137231], [3, 0, {"options": [["aaa---E-CA--eD---b-e--A-A-", 0.17882, [0.558303, 0.178518, 0.010052, 0.109849, 0.004567], 2, 1], ["aaa---E-C---eE---b-eA-A---", 0.16753, [0.554436, 0.153002, 0.007779, 0.108939, 0.003787], 2, 2], ["aaa---E-C---eE---bAe----A-", 0.15979, [0.551586, 0.147071, 0.007523, 0.116075, 0.003979], 2, 3], ["baA---D-C---eE---b-e--A-A-", 0.12407, [0.540456, 0.158926, 0.008044, 0.11431, 0.004477], 1, 4], ["-aa-B-D-B---eE---b-e--a-B-", 0.11105, [0.535609, 0.177486, 0.008508, 0.138035, 0.006819], 1, 5]], "chosen": 2, "counted": true}, 0.01903], [5, 1, {"options": [["-a----EaB---eE---c-eB--A--", -0.12366, [0.460319, 0.114053, 0.003341, 0.108464, 0.003894], 2, 1], ["-a----EaC---eD---c-e-A-AA-", -0.2091, [0.432856, 0.109687, 0.003442, 0.137036, 0.006431], 1, 2], ["-a----EaBA--eD---c-eA--AA-", -0.22083, [0.427861, 0.108354, 0.003879, 0.163587, 0.009242], 0, 3], ["aA----DaB---eE---c-e-A-AA-", -0.23699, [0.422145, 0.108041, 0.00327, 0.157194, 0.008216], 0, 4], ["-a----EaB---eE---cAe-A--A-", -0.23973, [0.421373, 0.096413, 0.003675, 0.168353, 0.008063], 0, 5], ["-a----EaB---eE--Ac-e---AA-", -0.262924, [0.414305, 0.09598, 0.003478, 0.172992, 0.009464], 2, 6]], "chosen": 5, "counted": true}, 0.139264], [7, 0, {"options": [["-aa---E-Ca-AeD---bBe------", 0.21083, [0.568367, 0.142413, 0.005747, 0.090556, 0.003252], 2, 1], ["-aa---F-Ba--eE---bBe------", 0.17748, [0.557993, 0.150043, 0.006771, 0.103342, 0.003678], 2, 2], ["-aa-A-D-Ca--eE---bBe------", 0.14507, [0.547243, 0.130984, 0.005554, 0.09738, 0.003428], 1, 3], ["-aa---E-CaA-eE---b-e----A-", 0.111861, [0.536853, 0.139989, 0.006506, 0.113099, 0.004027], 2, 4], ["-aa---E-Ca--eE--AbAe------", 0.06369, [0.52043, 0.128247, 0.0067, 0.136035, 0.004512], 0, 5]], "chosen": 3, "counted": true}, 0.098969], [9, 1, {"options": [["-a----EBB-A-eC-a-cAe---A--", -0.06316, [0.479733, 0.117251, 0.004368, 0.136728, 0.00571], 2, 1], ["-a----ECB-A-eB-a-c-e---AA-", -0.07064, [0.478221, 0.139515, 0.004603, 0.135044, 0.006592], 2, 2], ["aB----E-B---eC-aAc-e---AA-", -0.10392, [0.466442, 0.163141, 0.003353, 0.129446, 0.006774], 1, 3], ["-a--A-EBB---eC-a-c-e---AA-", -0.13556, [0.456883, 0.130603, 0.004346, 0.141282, 0.007037], 1, 4], ["-a----ECB---eB-aAcAe---A--", -0.16039, [0.448486, 0.110598, 0.004355, 0.161857, 0.007585], 0, 5], ["-aB---E---A-eE-a-cAe---A--", -0.266926, [0.414001, 0.107884, 0.003435, 0.162505, 0.007266], 2, 11]], "chosen": 5, "counted": true}, 0.203766]], "rolls": [[0, 1, 0.002082], [2, 0, 0.041373], [4, 1, 0.021393], [6, 0, -0.054075], [8, 1, 0.036264]], "split": [-0.095336, 0.362262, -1.266926]}');
INSERT INTO "reviews" VALUES('6d391ed1627ed2f3102f',1,1,'{"steps": [[1, 0, {"options": [["-b----E-D---eD---c-e--A-A-", 0.00571, [0.502857, 0.132125, 0.005777, 0.131632, 0.00461], 2, 1], ["-b----E-D--AeC---c-e----B-", -0.00279, [0.498604, 0.145285, 0.006965, 0.139125, 0.006456], 2, 2], ["-b--A-D-D---eD---c-e----B-", -0.02779, [0.486106, 0.133947, 0.005611, 0.137867, 0.006824], 1, 3], ["-b----F-C---eD---c-e----B-", -0.04796, [0.47602, 0.135221, 0.00664, 0.148272, 0.006611], 1, 4], ["-b-A--E-B--AeD---c-e----B-", -0.07519, [0.462407, 0.134276, 0.00615, 0.160278, 0.00937], 1, 5]], "chosen": 0, "counted": true}, 0.0], [3, 1, {"options": [["-a-a--E-C---dE--Ad-e----A-", -0.05281, [0.473597, 0.103839, 0.004094, 0.152724, 0.005412], 2, 1], ["-a-a--E-C--AdD---dAe----A-", -0.05377, [0.473116, 0.108708, 0.004324, 0.152331, 0.006441], 2, 2], ["-a-a--E-C---dE---dAe--A---", -0.09353, [0.453235, 0.094067, 0.003939, 0.15947, 0.004965], 1, 3], ["-a-a--EAC--AdC---d-e----B-", -0.10806, [0.44597, 0.118635, 0.004407, 0.167799, 0.011315], 1, 4], ["-a-a-AE-C---dD---d-e----B-", -0.108194, [0.445903, 0.116853, 0.004091, 0.158098, 0.009143], 2, 5], ["-a-a--F-B---dE---dAe----A-", -0.111, [0.4445, 0.098437, 0.00374, 0.160176, 0.005604], 1, 6]], "chosen": 4, "counted": true}, 0.027692]], "rolls": [[0, 0, 0.004174], [2, 1, -0.05183]], "split": [0.026405, 0.027692, -0.554097]}');
CREATE TABLE seats (
	match_id VARCHAR(32) NOT NULL, 
	side INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	owner VARCHAR(64), 
	level INTEGER, "key" VARCHAR(64), 
	PRIMARY KEY (match_id, side), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('2b1ca3bd27dd0c67d0be',0,'','local',NULL,NULL);
INSERT INTO "seats" VALUES('2b1ca3bd27dd0c67d0be',1,'',NULL,2,NULL);
INSERT INTO "seats" VALUES('bb06e0009880df0c139b',0,'','local',NULL,NULL);
INSERT INTO "seats" VALUES('bb06e0009880df0c139b',1,'',NULL,1,NULL);
INSERT INTO "seats" VALUES('51b133312f374c403b4c',0,'Hélène','local',NULL,NULL);
INSERT INTO "seats" VALUES('51b133312f374c403b4c',1,'O''Brien','local',NULL,NULL);
INSERT INTO "seats" VALUES('63d14a0b146944381b0b',0,'','local',NULL,NULL);
INSERT INTO "seats" VALUES('63d14a0b146944381b0b',1,'',NULL,1,NULL);
INSERT INTO "seats" VALUES('5831c2d7092b65d2a880',0,'','local',NULL,NULL);
INSERT INTO "seats" VALUES('5831c2d7092b65d2a880',1,'',NULL,1,NULL);
INSERT INTO "seats" VALUES('4765c1758fe895ab6151',0,'','66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0',NULL,NULL);
INSERT INTO "seats" VALUES('4765c1758fe895ab6151',1,'',NULL,1,NULL);
INSERT INTO "seats" VALUES('9e1d215e916765f4922e',0,'Ann','66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0',NULL,NULL);
INSERT INTO "seats" VALUES('9e1d215e916765f4922e',1,'Bob','f01b57226261ae3756b93936e1c4e6b849f9a5b0933fa3b91843bf4195b9d964',NULL,'27422367cfb4bd545fde15a603ef47a27030f8e7d6d5bb774ce775d9e316b854');
INSERT INTO "seats" VALUES('548566419edc744ed38e',0,'Ann','66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0',NULL,NULL);
INSERT INTO "seats" VALUES('548566419edc744ed38e',1,'Bob','f01b57226261ae3756b93936e1c4e6b849f9a5b0933fa3b91843bf4195b9d964',NULL,NULL);
INSERT INTO "seats" VALUES('efa86aeb18b81e9dc320',0,'Hélène','local',NULL,NULL);
INSERT INTO "seats" VALUES('efa86aeb18b81e9dc320',1,'',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('1376a330b980cfd53ae9',0,'Hélène','local',NULL,NULL);
INSERT INTO "seats" VALUES('1376a330b980cfd53ae9',1,'Marc',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('c29de480b488b167f45a',0,'Hélène','local',NULL,NULL);
INSERT INTO "seats" VALUES('c29de480b488b167f45a',1,'Zoé',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('6d391ed1627ed2f3102f',0,'','local',NULL,NULL);
INSERT INTO "seats" VALUES('6d391ed1627ed2f3102f',1,'',NULL,1,NULL);
CREATE TABLE seeds (
	match_id VARCHAR(32) NOT NULL, 
	game INTEGER NOT NULL, 
	secret BLOB NOT NULL, 
	PRIMARY KEY (match_id, game), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "seeds" VALUES('2b1ca3bd27dd0c67d0be',1,X'3C30023000A319E2D128C1CC9163CA5604D1E9021B931062DED1E5AEE3044D9A');
INSERT INTO "seeds" VALUES('2b1ca3bd27dd0c67d0be',2,X'885FA0E006F5B22FD192F6B436743B58A4B8E786E91842F9F91ACB9EC04CEC64');
INSERT INTO "seeds" VALUES('bb06e0009880df0c139b',1,X'F76B1BECD15707744A45FF56EDDD5EC135A9763DF319A324BA9EBF873FEA7F67');
INSERT INTO "seeds" VALUES('bb06e0009880df0c139b',2,X'68B82158FBD30055DCC99469DD2912889CF582B3D994E0EC629921824A1A543A');
INSERT INTO "seeds" VALUES('51b133312f374c403b4c',1,X'705F82D7CC55802379F5509F05BAA527B6AAFA1F1C5A29CE404FC7178E0CAEA3');
INSERT INTO "seeds" VALUES('5831c2d7092b65d2a880',1,X'78CA0CC26FE4A092CAAE8CD6A1971927E8F528440D31253A018F57A5C003984C');
INSERT INTO "seeds" VALUES('4765c1758fe895ab6151',1,X'051FC2CE0FC9E5D6EBF96AEB7DFFFB798A2D7725109CF65A6B5D2FE80FE455A8');
INSERT INTO "seeds" VALUES('4765c1758fe895ab6151',2,X'07C4CDC932CDE73CEDD0A8A12C01E3AD57D911A11779DE6DCB0C2028F4C5E6F8');
INSERT INTO "seeds" VALUES('9e1d215e916765f4922e',1,X'673A39CA7C9FAC8CADCAB8D0864977F7F2759C2B82A3746FFD4BFE3B807EF5B4');
INSERT INTO "seeds" VALUES('548566419edc744ed38e',1,X'3687967E1C8E0477AE67E77BB56BFC48FC2CE5F8F96BF34222AD07A4493DFD71');
INSERT INTO "seeds" VALUES('efa86aeb18b81e9dc320',1,X'C13DA07A90BB7102FFE6A74D597042B1064F6B99FAA7668040656DAAF544D6E8');
INSERT INTO "seeds" VALUES('6d391ed1627ed2f3102f',1,X'E69FEF325ADD6F04878452C0660B8B1278E89981DFC90859A310A25F1BE17E79');
CREATE INDEX matches_by_owner ON matches (owner, updated);
CREATE UNIQUE INDEX matches_by_fingerprint ON matches (owner, fingerprint);
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX mistakes_by_key ON mistakes ("key");
COMMIT;
