BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	balance BIGINT DEFAULT '0' NOT NULL, 
	user_id BIGINT, 
	name TEXT, 
	worth BIGINT, 
	daily_on BIGINT, 
	challenge_on BIGINT, 
	break_until BIGINT, 
	erase_asked_at BIGINT, 
	CONSTRAINT pk_accounts PRIMARY KEY (id), 
	CONSTRAINT ck_accounts_no_overdraft CHECK (kind = 'house' OR balance >= 0), 
	CONSTRAINT ck_accounts_kind CHECK (kind IN ('member', 'escrow', 'house')), 
	CONSTRAINT ck_accounts_no_overflow CHECK (balance BETWEEN -9000000000000000000 AND 9000000000000000000), 
	CONSTRAINT uq_accounts_guild_id_user_id UNIQUE (guild_id, user_id)
);
INSERT INTO "accounts" VALUES(1,1456089543475200000,'house',-2633000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(2,1456089543475200000,'escrow',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(3,1456089543475200000,'member',129500,1456089543475200032,'Wes',129500,20454,20454,NULL,NULL);
INSERT INTO "accounts" VALUES(4,1456089543475200000,'member',100000,1456089543475200008,'Ada',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(5,1456089543475200000,'escrow',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(6,1456089543475200000,'escrow',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(7,1456089543475200000,'member',102000,1456089543475200009,'Bea',102000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(8,1456089543475200000,'member',101500,1456089543475200010,'Ben',101500,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(9,1456089543475200000,'escrow',2500,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(10,1456089543475200000,'member',100000,1456089543475200012,'Cy',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(11,1456089543475200000,'member',97500,1456089543475200011,'Cal',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(12,1456089543475200000,'escrow',7000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(13,1456089543475200000,'member',97500,1456089543475200013,'Dot',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(14,1456089543475200000,'member',95500,1456089543475200014,'Don',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(15,1456089543475200000,'escrow',5500,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(16,1456089543475200000,'member',98000,1456089543475200015,'Eve',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(17,1456089543475200000,'member',96500,1456089543475200016,'Eli',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(18,1456089543475200000,'member',96000,1456089543475200017,'Sol',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(19,1456089543475200000,'escrow',4000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(20,1456089543475200000,'escrow',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(21,1456089543475200000,'member',100000,1456089543475200018,'Flo',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(22,1456089543475200000,'member',100000,1456089543475200019,'Fay',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(23,1456089543475200000,'escrow',102000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(24,1456089543475200000,'member',0,1456089543475200020,'Gil',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(25,1456089543475200000,'member',98000,1456089543475200021,'Gus',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(26,1456089543475200000,'escrow',102000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(27,1456089543475200000,'member',0,1456089543475200022,'Hal',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(28,1456089543475200000,'member',98000,1456089543475200023,'Hub',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(29,1456089543475200000,'escrow',102000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(30,1456089543475200000,'member',0,1456089543475200024,'Ida',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(31,1456089543475200000,'member',98000,1456089543475200025,'Ike',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(32,1456089543475200000,'member',96000,1456089543475200029,'Sue',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(33,1456089543475200000,'escrow',8000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(34,1456089543475200000,'member',96000,1456089543475200030,'Sam',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(35,1456089543475200000,'member',94000,1456089543475200027,'Ray',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(36,1456089543475200000,'escrow',12000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(37,1456089543475200000,'member',94000,1456089543475200028,'Rex',100000,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(38,1456089543475200000,'escrow',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(39,1456089543475200000,'member',100000,1456089543475200031,'Quin',100000,NULL,20454,NULL,NULL);
INSERT INTO "accounts" VALUES(40,1456089543475200000,'escrow',2000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(41,1456089543475200000,'member',98000,1456089543475200026,'Lea',100000,NULL,NULL,NULL,1767229207);
INSERT INTO "accounts" VALUES(42,1456089543475200000,'member',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "accounts" VALUES(43,1456089543475200000,'member',100000,1456089543475200034,'Nap',100000,NULL,NULL,1767834007,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE challenges (
	account_id BIGINT NOT NULL, 
	day BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	score BIGINT, 
	finished_at BIGINT, 
	streak BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_challenges PRIMARY KEY (account_id, day), 
	CONSTRAINT fk_challenges_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "challenges" VALUES(3,20454,1456089543475200000,'{"challenge":{"rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"questions":[{"cards":"AC 2D","up":"9C","advice":{"ev":{"stand":-0.5391110234321821,"hit":-0.03408904313124625,"double":-0.4431869933168508},"bust_chance":0.0}},{"cards":"8D 2C","up":"5C","advice":{"ev":{"stand":-0.16222303172230235,"hit":0.2626203816590239,"double":0.5252407633180478},"bust_chance":0.0}},{"cards":"3S 6C","up":"9D","advice":{"ev":{"stand":-0.5434674387013616,"hit":-0.052030369103357524,"double":-0.2988673894152968},"bust_chance":0.0}},{"cards":"4H KH","up":"6C","advice":{"ev":{"stand":-0.15398443665831363,"hit":-0.301959561502012,"double":-0.603919123004024},"bust_chance":0.4627831715210356}},{"cards":"6S 7S","up":"5S","advice":{"ev":{"stand":-0.16094147834422357,"hit":-0.25922249878656844,"double":-0.5184449975731369},"bust_chance":0.38834951456310673}},{"cards":"9D 9S","up":"2S","advice":{"ev":{"stand":0.12423170602877953,"hit":-0.6232698315348333,"double":-1.2465396630696666,"split":0.19651622011087252},"bust_chance":0.7702265372168284}},{"cards":"4S 7S","up":"KH","advice":{"ev":{"stand":-0.5384203893346319,"hit":0.11789070331727274,"double":0.17837110501128997},"bust_chance":0.0}},{"cards":"2C 2H","up":"2D","advice":{"ev":{"stand":-0.29252997682383386,"hit":-0.11473867675941438,"double":-0.5850599536476682,"split":-0.07834926236050521},"bust_chance":0.0}},{"cards":"5D AS","up":"3S","advice":{"ev":{"stand":-0.24698495901331596,"hit":0.007133074424194474,"double":-0.009099339874897028},"bust_chance":0.0}},{"cards":"3D 3C","up":"2H","advice":{"ev":{"stand":-0.2924451709136817,"hit":-0.1421832007164991,"double":-0.5632976949957996,"split":-0.13353024574062597},"bust_chance":0.0}}]},"answers":["stand","stand","stand","stand","stand","stand","stand","stand","stand","stand"],"shared":false,"format":1}',2,1767229207,1);
INSERT INTO "challenges" VALUES(39,20454,1456089543475200000,'{"challenge":{"rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"questions":[{"cards":"AC 2D","up":"9C","advice":{"ev":{"stand":-0.5391110234321821,"hit":-0.03408904313124625,"double":-0.4431869933168508},"bust_chance":0.0}},{"cards":"8D 2C","up":"5C","advice":{"ev":{"stand":-0.16222303172230235,"hit":0.2626203816590239,"double":0.5252407633180478},"bust_chance":0.0}},{"cards":"3S 6C","up":"9D","advice":{"ev":{"stand":-0.5434674387013616,"hit":-0.052030369103357524,"double":-0.2988673894152968},"bust_chance":0.0}},{"cards":"4H KH","up":"6C","advice":{"ev":{"stand":-0.15398443665831363,"hit":-0.301959561502012,"double":-0.603919123004024},"bust_chance":0.4627831715210356}},{"cards":"6S 7S","up":"5S","advice":{"ev":{"stand":-0.16094147834422357,"hit":-0.25922249878656844,"double":-0.5184449975731369},"bust_chance":0.38834951456310673}},{"cards":"9D 9S","up":"2S","advice":{"ev":{"stand":0.12423170602877953,"hit":-0.6232698315348333,"double":-1.2465396630696666,"split":0.19651622011087252},"bust_chance":0.7702265372168284}},{"cards":"4S 7S","up":"KH","advice":{"ev":{"stand":-0.5384203893346319,"hit":0.11789070331727274,"double":0.17837110501128997},"bust_chance":0.0}},{"cards":"2C 2H","up":"2D","advice":{"ev":{"stand":-0.29252997682383386,"hit":-0.11473867675941438,"double":-0.5850599536476682,"split":-0.07834926236050521},"bust_chance":0.0}},{"cards":"5D AS","up":"3S","advice":{"ev":{"stand":-0.24698495901331596,"hit":0.007133074424194474,"double":-0.009099339874897028},"bust_chance":0.0}},{"cards":"3D 3C","up":"2H","advice":{"ev":{"stand":-0.2924451709136817,"hit":-0.1421832007164991,"double":-0.5632976949957996,"split":-0.13353024574062597},"bust_chance":0.0}}]},"answers":["stand","stand","stand"],"shared":false,"format":1}',NULL,NULL,0);
CREATE TABLE claims (
	slot BIGINT NOT NULL, 
	interaction_id BIGINT NOT NULL, 
	CONSTRAINT pk_claims PRIMARY KEY (slot)
);
CREATE TABLE guilds (
	guild_id BIGINT NOT NULL, 
	house_id BIGINT NOT NULL, 
	settings TEXT NOT NULL, 
	removed_at BIGINT, 
	CONSTRAINT pk_guilds PRIMARY KEY (guild_id), 
	CONSTRAINT fk_guilds_house_id FOREIGN KEY(house_id) REFERENCES accounts (id)
);
INSERT INTO "guilds" VALUES(1456089543475200000,1,'{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","max_hands":4,"side_bet":true,"penetration":40},"presets":["classic"],"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"starting_chips":75000,"daily_chips":12500,"picture":false,"hints":false,"member_dealers":false,"channels":[1456089543475200036,1456089549766656002,1456089549766656052,1456089549766656057,1456089549766656153,1456089549766656366,1456089549766656792,1456089549766656796,1456089549766656915,1456089549766657050,1456089549766657089,1456089549766657094,1456089574932482996,1456089574932483019,1456089574932483028,1456089574932483271,1456089574932483291,1456089574932483292]}',NULL);
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_meta PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('tombstone_key','19a47e1e70bcc9515adfa480fc2f8bf33bd0068397c7aea590ff28dc4992f4f3');
CREATE TABLE next_shoes (
	guild_id BIGINT NOT NULL, 
	place TEXT NOT NULL, 
	state TEXT NOT NULL, 
	CONSTRAINT pk_next_shoes PRIMARY KEY (guild_id, place)
);
INSERT INTO "next_shoes" VALUES(1456089543475200000,'channel:1456089543475200036','{"ahead":["e63a26960a9aeb70e3516c3d931fa600ec7d3c9d714eaa14f53a591c10938849","52941c7399eef002964994d0073216e461d467af776e837d116fecad0e957150"],"phrases":{"1456089543475200032":"kept for the next table"}}');
CREATE TABLE plays (
	id INTEGER NOT NULL, 
	account_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	seat BIGINT, 
	net BIGINT NOT NULL, 
	bankroll BIGINT NOT NULL, 
	edge_cost BIGINT DEFAULT '0' NOT NULL, 
	mistake_cost BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_plays PRIMARY KEY (id), 
	CONSTRAINT fk_plays_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "plays" VALUES(1,3,1473362194664956954,1,0,2000,102000,3,0);
INSERT INTO "plays" VALUES(2,3,1473362194664956954,2,0,2000,104000,4,0);
INSERT INTO "plays" VALUES(3,3,452183291531314606,1,0,2000,129500,3,136);
INSERT INTO "plays" VALUES(4,7,1831841945359566977,1,0,2000,102000,3,416);
INSERT INTO "plays" VALUES(5,8,1831841945359566977,1,1,1500,101500,3,300);
CREATE TABLE rounds (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	settled_at BIGINT NOT NULL, 
	ungraded BIGINT, 
	CONSTRAINT pk_rounds PRIMARY KEY (table_id, number)
);
INSERT INTO "rounds" VALUES(1473362194664956954,1,1456089543475200000,'{"bets":[20],"cards":["JD","7S","10C","10C"],"moves":["stand"]}',1767229200,NULL);
INSERT INTO "rounds" VALUES(1473362194664956954,2,1456089543475200000,'{"bets":[20],"cards":["10C","7C","QC","KD"],"moves":["stand"]}',1767229200,NULL);
INSERT INTO "rounds" VALUES(452183291531314606,1,1456089543475200000,'{"bets":[20],"cards":["10S","7H","6C","4D","3C","8D"],"moves":["stand"],"hinted":[0]}',1767229200,NULL);
INSERT INTO "rounds" VALUES(1831841945359566977,1,1456089543475200000,'{"rules":{"penetration":50},"bets":[20,15],"cards":["9S","6C","7S","4H","7D","5S","QC"],"moves":["stand","stand"]}',1767229201,NULL);
INSERT INTO "rounds" VALUES(4451513897211806642,1,1456089543475200000,'{"rules":{"penetration":50},"bets":[200,20],"cards":["10C","KS","7D","10C","QS","AC"],"moves":["stand","stand"]}',1767229207,NULL);
CREATE TABLE season_winners (
	guild_id BIGINT NOT NULL, 
	season BIGINT NOT NULL, 
	board TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	score BIGINT NOT NULL, 
	CONSTRAINT pk_season_winners PRIMARY KEY (guild_id, season, board, position), 
	CONSTRAINT fk_season_winners_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "season_winners" VALUES(1456089543475200000,1,'worth',1,3,104000);
INSERT INTO "season_winners" VALUES(1456089543475200000,1,'profit',1,3,4000);
INSERT INTO "season_winners" VALUES(1456089543475200000,1,'best_cashout',1,3,4000);
CREATE TABLE seasons (
	guild_id BIGINT NOT NULL, 
	season BIGINT NOT NULL, 
	ended_at BIGINT NOT NULL, 
	ended_by BIGINT NOT NULL, 
	cause BIGINT NOT NULL, 
	CONSTRAINT pk_seasons PRIMARY KEY (guild_id, season), 
	CONSTRAINT fk_seasons_ended_by FOREIGN KEY(ended_by) REFERENCES accounts (id)
);
INSERT INTO "seasons" VALUES(1456089543475200000,1,1767229200,4,1456089543475200458);
CREATE TABLE shoes (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	place TEXT NOT NULL, 
	table_id BIGINT NOT NULL, 
	first_round BIGINT NOT NULL, 
	last_round BIGINT NOT NULL, 
	cards_before BIGINT NOT NULL, 
	cards_after BIGINT NOT NULL, 
	decks BIGINT NOT NULL, 
	secret TEXT NOT NULL, 
	cut TEXT NOT NULL, 
	retired_at BIGINT NOT NULL, 
	CONSTRAINT pk_shoes PRIMARY KEY (id)
);
INSERT INTO "shoes" VALUES(1,1456089543475200000,'channel:1456089543475200036',1473362194664956954,1,1,0,0,6,'5adfa480fc2f8bf33bd0068397c7aea590ff28dc4992f4f38468461acbac55e2','1456089543475200365',1767229200);
INSERT INTO "shoes" VALUES(2,1456089543475200000,'channel:1456089543475200036',1473362194664956954,2,2,0,0,6,'222d2939821412e51d25dd990495199fe9a67a8ee26bad6b75288bc88fde9392','1456089543475200449',1767229200);
INSERT INTO "shoes" VALUES(3,1456089543475200000,'channel:1456089543475200036',452183291531314606,1,1,0,0,6,'165f3d8ccca3a7d7799a04bbe975cdc6bf34a3c429e9ab7dbd3c43c0fa18e8c5','1456089543475202099',1767229200);
INSERT INTO "shoes" VALUES(4,1456089543475200000,'channel:1456089549766656002',1831841945359566977,1,1,0,0,6,'bc296340c91a00590889dbfa0983b8ff0cbde7ed12804c5be0621dceca1c5860','1456089549766656046',1767229207);
CREATE TABLE tables (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	place TEXT NOT NULL, 
	owner_id BIGINT, 
	tournament_id BIGINT, 
	escrow_id BIGINT NOT NULL, 
	message_id BIGINT, 
	version BIGINT NOT NULL, 
	seated TEXT NOT NULL, 
	state TEXT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT fk_tables_escrow_id FOREIGN KEY(escrow_id) REFERENCES accounts (id)
);
INSERT INTO "tables" VALUES(1831841945359566977,1456089543475200000,1456089549766656002,'channel:1456089549766656002',NULL,NULL,6,1456089549766656006,10,' 1456089543475200009 1456089543475200010 ','{"format":1,"table":{"terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":false,"shoes":{"ahead":["ab76e9ff68e2f7be35797a838c7341a372b38913d9dd1db9551924578148f416","2b19f6c16a21aaa218c7745b33699e27854550016bc83d50780022aac3c64395"],"phrases":{},"last_bet":1456089549766656046,"live":[],"retired_secret":"bc296340c91a00590889dbfa0983b8ff0cbde7ed12804c5be0621dceca1c5860"},"seats":[{"player":{"id":1456089543475200009,"name":"Bea","username":"Bea"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":1,"wins":1,"net":2000,"house_rounds":1,"house_net":2000},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false},{"player":{"id":1456089543475200010,"name":"Ben","username":"Ben"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":1,"wins":1,"net":1500,"house_rounds":1,"house_net":1500},"wager":null,"last_wager":{"bet":1500,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200009,"name":"Bea","username":"Bea"},{"id":1456089543475200010,"name":"Ben","username":"Ben"}],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":4,"deadline":null,"next_terms":null,"notices":[{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false}],"causes":[1456089549766656003,1456089549766656005,1456089549766656046,1456089549766656048,1456089549766656050],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[20,15],"cards":["9S","6C","7S","4H","7D","5S","QC"],"moves":["stand","stand"]},"answers":[],"revealed":true,"aborted":false}}',0);
INSERT INTO "tables" VALUES(2481385570605274128,1456089543475200000,1456089549766656052,'channel:1456089549766656052',NULL,NULL,9,1456089549766656056,7,' 1456089543475200012 1456089543475200011 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":false,"shoes":{"ahead":["c07fc84adc47a049834c1b755842112424a760e0bb4911a5b5bd37b410ff66b7","7004d2931d8a1a4f96505506890b09d9e012fbb592996c5e9d1a115d42d90876"],"phrases":{},"last_bet":1456089549766656055,"live":[],"retired_secret":null},"seats":[{"player":{"id":1456089543475200012,"name":"Cy","username":"Cy"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false},{"player":{"id":1456089543475200011,"name":"Cal","username":"Cal"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":{"bet":2500,"side_bet":0},"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":0,"lineup":{"players":[],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":0,"deadline":1767229221.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089549766656053,1456089549766656055],"closed":false},"round":null}',0);
INSERT INTO "tables" VALUES(418207066278490666,1456089543475200000,1456089549766656057,'channel:1456089549766656057',NULL,NULL,12,1456089549766656061,9,' 1456089543475200013 1456089543475200014 ','{"format":1,"table":{"terms":{"preset":"vegas","rules":{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_after_split":true,"max_hands":4,"split_unlike_tens":true,"hit_split_aces":false,"resplit_aces":false,"insurance":true,"surrender":true,"side_bet":true,"penetration":0},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":false,"shoes":{"ahead":["05baa08100de73cdba9e09c061a3e3ddf06da4993e681ce04d30b47de40ded65"],"phrases":{},"last_bet":1456089549766656149,"live":[{"secret":"27021666cd8616e4519af195255ff08d98c09a7fe17902de4c88cf1d66dae96c","cut":"1456089549766656149","decks":6,"first_round":1,"cards_before":0,"dealt":6}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200013,"name":"Dot","username":"Dot"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":2000,"side_bet":500},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false},{"player":{"id":1456089543475200014,"name":"Don","username":"Don"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":3000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200013,"name":"Dot","username":"Dot"},{"id":1456089543475200014,"name":"Don","username":"Don"}],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":1,"deadline":1767229231.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089549766656058,1456089549766656060,1456089549766656149,1456089549766656151],"closed":false},"round":{"record":{"rules":{"hit_soft_17":true,"max_hands":4,"split_unlike_tens":true,"hit_split_aces":false,"resplit_aces":false,"insurance":true,"surrender":true,"side_bet":true},"bets":[20,30],"side_bets":[5,0],"cards":["QC","10S","AH","QD","2C","2S"],"moves":[]},"answers":[null,"insure"],"revealed":false,"aborted":false}}',0);
INSERT INTO "tables" VALUES(2419533597794922140,1456089543475200000,1456089549766656153,'channel:1456089549766656153',NULL,NULL,15,1456089549766656157,10,' 1456089543475200015 1456089543475200016 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":false,"shoes":{"ahead":["b5cf9a84d9d31fcefc0c7f064008559323767a39b5310dc49e110621bd1c71d1"],"phrases":{"1456089543475200016":"for the shoe after"},"last_bet":1456089549766656362,"live":[{"secret":"a6743642f1b02fd8c9e6826be34f6290169d1ded0f9e75fb9f31ac7a3fa75083","cut":"1456089549766656362 lucky ✂ words","decks":6,"first_round":1,"cards_before":0,"dealt":6}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200015,"name":"Eve","username":"Eve"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false},{"player":{"id":1456089543475200016,"name":"Eli","username":"Eli"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":3500,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200015,"name":"Eve","username":"Eve"},{"id":1456089543475200016,"name":"Eli","username":"Eli"}],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":1,"deadline":1767229231.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089549766656154,1456089549766656156,1456089549766656161,1456089549766656362,1456089549766656364],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[20,35],"cards":["5D","10S","6S","2H","3H","7C"],"moves":[]},"answers":[],"revealed":false,"aborted":false}}',0);
INSERT INTO "tables" VALUES(4439786609814267783,1456089543475200000,1456089549766656366,'solo:18',1456089543475200017,NULL,19,NULL,8,' 1456089543475200017 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":false,"shoes":{"ahead":["149054783c267524c6c36b7b4ae361e239fa9a3a594581d993bbcbe2b2423c1f"],"phrases":{},"last_bet":1456089549766656788,"live":[{"secret":"54c564b4e084f185c4f006e30ec7a4ab1e72421a4f77a1b72bb04f9f6ac8ed6d","cut":"1456089549766656788","decks":6,"first_round":1,"cards_before":0,"dealt":6}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200017,"name":"Sol","username":"Sol"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200017,"name":"Sol","username":"Sol"}],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":2,"deadline":1767229321.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089549766656367,1456089549766656788,1456089549766656790],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[20],"cards":["4D","6D","4H","2D","JH","AC"],"moves":["split"]},"answers":[],"revealed":false,"aborted":false}}',0);
INSERT INTO "tables" VALUES(3231442166801594986,1456089543475200000,1456089549766656792,'channel:1456089549766656792',NULL,NULL,20,1456089549766656794,7,' 1456089543475200018 1456089543475200019 ','{"format":1,"table":{"terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":true,"shoes":{"ahead":["f59af074df219fac6bfe2a78f5ffeab6da65f1ed5fcaa9f567d1bafc2c0097fa","668eae8beef541404fcb4e8f57bcee6657fe74ab6a2a8bff54a9c04e5f76538c"],"phrases":{},"last_bet":0,"live":[],"retired_secret":null},"seats":[{"player":{"id":1456089543475200018,"name":"Flo","username":"Flo"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true},{"player":{"id":1456089543475200019,"name":"Fay","username":"Fay"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":0,"lineup":{"players":[],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":0,"deadline":null,"next_terms":null,"notices":[{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false},{"news":"terms_changed","name":"","chips":0,"departure":null,"sitting":null,"about":null,"carried":false}],"causes":[1456089549766656793,1456089549766656795],"closed":false},"round":null}',0);
INSERT INTO "tables" VALUES(2983129213147534061,1456089543475200000,1456089549766656796,'channel:1456089549766656796',NULL,NULL,23,1456089549766656798,9,' 1456089543475200020 1456089543475200021 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":true,"shoes":{"ahead":["307e7c802355c5b2acb9987a878d0dce4a526be22711e666d877dd6e0818d933","951a5c4bee98f3d4138adf447cf85f0255d97908ea285c265133d8a7e87bcde1"],"phrases":{},"last_bet":1456089549766656914,"live":[],"retired_secret":null},"seats":[{"player":{"id":1456089543475200020,"name":"Gil","username":"Gil"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true},{"player":{"id":1456089543475200021,"name":"Gus","username":"Gus"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":{"bet":2000,"side_bet":0},"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true}],"bank":{"dealer":{"id":1456089543475200020,"name":"Gil","username":"Gil"},"held":100000,"passing":false},"standings":{},"bets_in":true,"rounds_dealt":0,"lineup":{"players":[],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":2,"deadline":1767229231.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[{"news":"dealer_drawn","name":"Gil","chips":0,"departure":null,"sitting":null,"about":1456089543475200020,"carried":false}],"causes":[1456089549766656797,1456089549766656799,1456089549766656800,1456089549766656914],"closed":false},"round":null}',0);
INSERT INTO "tables" VALUES(4430314001668695480,1456089543475200000,1456089549766656915,'channel:1456089549766656915',NULL,NULL,26,1456089549766656917,11,' 1456089543475200022 1456089543475200023 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":true,"shoes":{"ahead":["509a9642ff5f51b148424e7c55c676772361e2828cab46c4731b80d396b0457f"],"phrases":{},"last_bet":1456089549766657044,"live":[{"secret":"f4644e758840b5cd680adc85b8194ded5705517daec1245ca90fe8eb168e2833","cut":"1456089549766657044","decks":6,"first_round":1,"cards_before":0,"dealt":4}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200022,"name":"Hal","username":"Hal"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true},{"player":{"id":1456089543475200023,"name":"Hub","username":"Hub"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true}],"bank":{"dealer":{"id":1456089543475200022,"name":"Hal","username":"Hal"},"held":100000,"passing":false},"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200023,"name":"Hub","username":"Hub"}],"dealer":{"id":1456089543475200022,"name":"Hal","username":"Hal"},"timed_out":[],"hinted":[],"unaffordable":[]},"moment":5,"deadline":1767229231.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089549766656916,1456089549766656918,1456089549766656919,1456089549766657044,1456089549766657045,1456089549766657048],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[20],"cards":["QC","4H","9C","KH"],"moves":["stand"]},"answers":[],"revealed":false,"aborted":false}}',0);
INSERT INTO "tables" VALUES(2002530068598254405,1456089543475200000,1456089549766657050,'channel:1456089549766657050',NULL,NULL,29,1456089549766657052,12,' 1456089543475200024 1456089543475200025 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229201.5,"member_deals":true,"shoes":{"ahead":["d62bb4ea64c3d8cfa9092f19cf533e70db2278b0c3c06db75644fbc8000654f6"],"phrases":{},"last_bet":1456089549766657081,"live":[{"secret":"b078ce8e7c30f5a97d9942e823519b0878d2d6d4e4f8414aa770105179ea2875","cut":"1456089549766657081","decks":6,"first_round":1,"cards_before":0,"dealt":4}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200024,"name":"Ida","username":"Ida"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":null,"last_round":0,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true},{"player":{"id":1456089543475200025,"name":"Ike","username":"Ike"},"active_at":1767229201.5,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":true}],"bank":{"dealer":{"id":1456089543475200024,"name":"Ida","username":"Ida"},"held":100000,"passing":false},"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200025,"name":"Ike","username":"Ike"}],"dealer":{"id":1456089543475200024,"name":"Ida","username":"Ida"},"timed_out":[],"hinted":[],"unaffordable":[]},"moment":6,"deadline":1767229231.5,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089549766657051,1456089549766657053,1456089549766657054,1456089549766657081,1456089549766657082,1456089549766657085,1456089549766657087],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[20],"cards":["10D","4H","9C","6D"],"moves":["stand"]},"answers":[],"revealed":true,"aborted":false}}',0);
INSERT INTO "tables" VALUES(4451513897211806642,1456089543475200000,1456089549766657094,'tournament:1456089549766657095:0',NULL,1456089549766657095,38,1456089574932480002,7,' 1456089543475200027 1456089543475200028 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":1000,"max_bet":50000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":false,"picture":true,"daily":true,"order":"in_turn","rounds":2},"active_at":1767229207.500001,"member_deals":false,"shoes":{"ahead":["f34107a6f31f3744ea493ce7a680987f60c2c05e74e0be189c6dd031e2855fbf"],"phrases":{},"last_bet":1456089574932482994,"live":[{"secret":"c149dc2e82dc9ef7f0b0ff6c0822aad75c875cba1654a97abedeacf0b0a57510","cut":"1456089574932480107","decks":6,"first_round":1,"cards_before":0,"dealt":12}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200027,"name":"Ray","username":"Ray"},"active_at":1767229207.500001,"sitting":{"after_round":0,"rounds":1,"wins":1,"net":2000,"house_rounds":1,"house_net":2000},"wager":null,"last_wager":{"bet":40000,"side_bet":0},"last_round":2,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false},{"player":{"id":1456089543475200028,"name":"Rex","username":"Rex"},"active_at":1767229207.500001,"sitting":{"after_round":0,"rounds":1,"wins":1,"net":20000,"house_rounds":1,"house_net":20000},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":2,"missed_rounds":0,"missed_turns":0,"leaving":null,"will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":2,"lineup":{"players":[{"id":1456089543475200027,"name":"Ray","username":"Ray"},{"id":1456089543475200028,"name":"Rex","username":"Rex"}],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":9,"deadline":1767229237.500001,"next_terms":null,"notices":[],"causes":[1456089574932480004,1456089574932480107,1456089574932480109,1456089574932480111,1456089574932480114,1456089574932482994],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[400,20],"cards":["6S","9D","6C","2H","JC","7C"],"moves":[]},"answers":[],"revealed":false,"aborted":false}}',0);
INSERT INTO "tables" VALUES(2677729347250672791,1456089543475200000,1456089574932483028,'channel:1456089574932483028',NULL,NULL,40,1456089574932483030,8,' 1456089543475200026 ','{"format":1,"table":{"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":100,"max_bet":100000000000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":true,"picture":true,"daily":true,"order":"at_once","rounds":null},"active_at":1767229207.500001,"member_deals":false,"shoes":{"ahead":["fcfced1edabffe9ef3c66e0bd49179c07f0ee48bec75d4f4cecdbe44225121ab"],"phrases":{},"last_bet":1456089574932483269,"live":[{"secret":"655bed8b4e3da3ee085e1bd6efc8431530b9319cea8c34cb4c03e4322649723f","cut":"1456089574932483269","decks":6,"first_round":1,"cards_before":0,"dealt":4}],"retired_secret":null},"seats":[{"player":{"id":1456089543475200026,"name":"Lea","username":"Lea"},"active_at":1767229207.500001,"sitting":{"after_round":0,"rounds":0,"wins":0,"net":0,"house_rounds":0,"house_net":0},"wager":null,"last_wager":{"bet":2000,"side_bet":0},"last_round":1,"missed_rounds":0,"missed_turns":0,"leaving":"dismissed","will_deal":false}],"bank":null,"standings":{},"bets_in":false,"rounds_dealt":1,"lineup":{"players":[{"id":1456089543475200026,"name":"Lea","username":"Lea"}],"dealer":null,"timed_out":[],"hinted":[],"unaffordable":[]},"moment":1,"deadline":1767229327.500001,"next_terms":{"preset":"single-deck","rules":{"decks":2,"hit_soft_17":false,"blackjack_pays":"6:5","double_after_split":false,"max_hands":4,"split_unlike_tens":false,"hit_split_aces":false,"resplit_aces":false,"insurance":false,"surrender":false,"side_bet":true,"penetration":40},"min_bet":500,"max_bet":50000,"betting_seconds":45,"turn_seconds":100,"alone_seconds":300,"hints":false,"picture":false,"daily":true,"order":"at_once","rounds":null},"notices":[],"causes":[1456089574932483029,1456089574932483269],"closed":false},"round":{"record":{"rules":{"penetration":50},"bets":[20],"cards":["KD","7D","9H","9D"],"moves":[]},"answers":[],"revealed":false,"aborted":false}}',0);
CREATE TABLE tallies (
	account_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	rounds BIGINT DEFAULT '0' NOT NULL, 
	wins BIGINT DEFAULT '0' NOT NULL, 
	pushes BIGINT DEFAULT '0' NOT NULL, 
	naturals BIGINT DEFAULT '0' NOT NULL, 
	net BIGINT DEFAULT '0' NOT NULL, 
	streak BIGINT DEFAULT '0' NOT NULL, 
	best_streak BIGINT DEFAULT '0' NOT NULL, 
	dealer_rounds BIGINT DEFAULT '0' NOT NULL, 
	dealer_net BIGINT DEFAULT '0' NOT NULL, 
	decisions BIGINT DEFAULT '0' NOT NULL, 
	correct BIGINT DEFAULT '0' NOT NULL, 
	edge_cost BIGINT DEFAULT '0' NOT NULL, 
	mistake_cost BIGINT DEFAULT '0' NOT NULL, 
	profit BIGINT, 
	best_cashout BIGINT, 
	accuracy BIGINT, 
	titles BIGINT, 
	CONSTRAINT pk_tallies PRIMARY KEY (account_id, period), 
	CONSTRAINT fk_tallies_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "tallies" VALUES(3,'life',1456089543475200000,3,3,0,0,6000,3,3,0,0,2,2,10,136,6000,4000,NULL,NULL);
INSERT INTO "tallies" VALUES(3,'season',1456089543475200000,1,1,0,0,2000,1,1,0,0,0,0,0,0,2000,2000,NULL,NULL);
INSERT INTO "tallies" VALUES(3,'2026-W01',1456089543475200000,1,1,0,0,2000,1,1,0,0,0,0,0,0,2000,2000,NULL,NULL);
INSERT INTO "tallies" VALUES(7,'life',1456089543475200000,1,1,0,0,2000,1,1,0,0,1,0,3,416,2000,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(7,'season',1456089543475200000,1,1,0,0,2000,1,1,0,0,1,0,3,416,2000,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(7,'2026-W01',1456089543475200000,1,1,0,0,2000,1,1,0,0,1,0,3,416,2000,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(8,'life',1456089543475200000,1,1,0,0,1500,1,1,0,0,1,0,3,300,1500,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(8,'season',1456089543475200000,1,1,0,0,1500,1,1,0,0,1,0,3,300,1500,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(8,'2026-W01',1456089543475200000,1,1,0,0,1500,1,1,0,0,1,0,3,300,1500,NULL,NULL,NULL);
CREATE TABLE tombstones (
	guild_id BIGINT NOT NULL, 
	user_hash TEXT NOT NULL, 
	erased_on BIGINT NOT NULL, 
	daily_on BIGINT, 
	challenge_on BIGINT, 
	break_until BIGINT, 
	CONSTRAINT pk_tombstones PRIMARY KEY (guild_id, user_hash)
);
INSERT INTO "tombstones" VALUES(1456089543475200000,'701d44b54100421759d8c84585ef38c7fe0e09a000b47fb4b00f9835debc42b5',20454,20454,NULL,NULL);
CREATE TABLE tournaments (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	escrow_id BIGINT NOT NULL, 
	message_id BIGINT, 
	version BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_escrow_id FOREIGN KEY(escrow_id) REFERENCES accounts (id)
);
INSERT INTO "tournaments" VALUES(1456089549766657090,1456089543475200000,1456089549766657089,33,1456089549766657091,3,'{"format":1,"tournament":{"host":{"id":1456089543475200029,"name":"Sue","username":"Sue"},"buy_in":4000,"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":1000,"max_bet":50000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":false,"picture":true,"daily":true,"order":"in_turn","rounds":1},"starts_at":1767232801.5,"capacity":49,"entrants":{"1456089543475200029":{"player":{"id":1456089543475200029,"name":"Sue","username":"Sue"},"account_id":32,"leaving":false},"1456089543475200030":{"player":{"id":1456089543475200030,"name":"Sam","username":"Sam"},"account_id":34,"leaving":false}},"forfeited":[],"qualifiers":[],"final":null,"prizes":[],"ending":null}}',0);
INSERT INTO "tournaments" VALUES(1456089549766657095,1456089543475200000,1456089549766657094,36,1456089549766657096,8,'{"format":1,"tournament":{"host":{"id":1456089543475200027,"name":"Ray","username":"Ray"},"buy_in":6000,"terms":{"preset":"classic","rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"max_hands":3,"split_unlike_tens":false,"hit_split_aces":true,"resplit_aces":true,"insurance":false,"surrender":false,"side_bet":false,"penetration":50},"min_bet":1000,"max_bet":50000,"betting_seconds":20,"turn_seconds":30,"alone_seconds":120,"hints":false,"picture":true,"daily":true,"order":"in_turn","rounds":2},"starts_at":1767229501.5,"capacity":49,"entrants":{"1456089543475200027":{"player":{"id":1456089543475200027,"name":"Ray","username":"Ray"},"account_id":35,"leaving":false},"1456089543475200028":{"player":{"id":1456089543475200028,"name":"Rex","username":"Rex"},"account_id":37,"leaving":false}},"forfeited":[],"qualifiers":[],"final":{"number":0,"games":[{"rounds":2,"stacks":{"1456089543475200028":{"chips":120000,"rounds":1,"out":false},"1456089543475200027":{"chips":102000,"rounds":1,"out":false}},"survivors":1,"table_id":4451513897211806642,"played":1,"in_hand":true,"over":false}],"advancing":0,"channel_id":1456089549766657094},"prizes":[],"ending":null}}',0);
CREATE TABLE transfers (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	source_id BIGINT NOT NULL, 
	target_id BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	made_at BIGINT NOT NULL, 
	actor_id BIGINT, 
	note TEXT, 
	CONSTRAINT pk_transfers PRIMARY KEY (id), 
	CONSTRAINT ck_transfers_moves_chips CHECK (amount > 0 AND source_id <> target_id), 
	CONSTRAINT fk_transfers_actor_id FOREIGN KEY(actor_id) REFERENCES accounts (id), 
	CONSTRAINT fk_transfers_source_id FOREIGN KEY(source_id) REFERENCES accounts (id), 
	CONSTRAINT fk_transfers_target_id FOREIGN KEY(target_id) REFERENCES accounts (id), 
	CONSTRAINT uq_transfers_key UNIQUE ("key")
);
INSERT INTO "transfers" VALUES(1,1456089543475200000,1,3,100000,'start','start:3',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(2,1456089543475200000,3,2,2000,'stake','1456089543475200365:0',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(3,1456089543475200000,1,2,2000,'settlement','1456089543475200367:0',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(4,1456089543475200000,2,3,4000,'payout','1456089543475200367:1',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(5,1456089543475200000,3,2,2000,'stake','1456089543475200449:0',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(6,1456089543475200000,1,2,2000,'settlement','1456089543475200451:0',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(7,1456089543475200000,2,3,4000,'payout','1456089543475200451:1',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(8,1456089543475200000,1,4,100000,'start','start:4',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(9,1456089543475200000,3,1,4000,'season','season:1:3',1767229200,4,NULL);
INSERT INTO "transfers" VALUES(10,1456089543475200000,1,3,7500,'admin','1456089543475200460:admin',1767229200,4,'for ''finding'' a fault ♠');
INSERT INTO "transfers" VALUES(11,1456089543475200000,1,3,20000,'daily','1456089543475200462:daily',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(12,1456089543475200000,3,5,2000,'stake','1456089543475202099:0',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(13,1456089543475200000,1,5,2000,'settlement','1456089543475202103:0',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(14,1456089543475200000,5,3,4000,'payout','1456089543475202103:1',1767229200,NULL,NULL);
INSERT INTO "transfers" VALUES(15,1456089543475200000,1,7,100000,'start','start:7',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(16,1456089543475200000,1,8,100000,'start','start:8',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(17,1456089543475200000,8,6,1500,'stake','1456089549766656005:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(18,1456089543475200000,7,6,2000,'stake','1456089549766656046:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(19,1456089543475200000,1,6,3500,'settlement','1456089549766656050:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(20,1456089543475200000,6,7,4000,'payout','1456089549766656050:1',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(21,1456089543475200000,6,8,3000,'payout','1456089549766656050:2',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(22,1456089543475200000,1,10,100000,'start','start:10',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(23,1456089543475200000,1,11,100000,'start','start:11',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(24,1456089543475200000,11,9,2500,'stake','1456089549766656055:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(25,1456089543475200000,1,13,100000,'start','start:13',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(26,1456089543475200000,1,14,100000,'start','start:14',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(27,1456089543475200000,14,12,3000,'stake','1456089549766656060:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(28,1456089543475200000,13,12,2500,'stake','1456089549766656149:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(29,1456089543475200000,14,12,1500,'stake','1456089549766656151:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(30,1456089543475200000,1,16,100000,'start','start:16',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(31,1456089543475200000,1,17,100000,'start','start:17',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(32,1456089543475200000,17,15,3500,'stake','1456089549766656156:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(33,1456089543475200000,16,15,2000,'stake','1456089549766656362:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(34,1456089543475200000,1,18,100000,'start','start:18',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(35,1456089543475200000,18,19,2000,'stake','1456089549766656788:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(36,1456089543475200000,18,19,2000,'stake','1456089549766656790:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(37,1456089543475200000,1,21,100000,'start','start:21',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(38,1456089543475200000,1,22,100000,'start','start:22',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(39,1456089543475200000,1,24,100000,'start','start:24',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(40,1456089543475200000,1,25,100000,'start','start:25',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(41,1456089543475200000,25,23,2000,'stake','1456089549766656914:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(42,1456089543475200000,24,23,100000,'bank','1456089549766656914:1',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(43,1456089543475200000,1,27,100000,'start','start:27',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(44,1456089543475200000,1,28,100000,'start','start:28',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(45,1456089543475200000,28,26,2000,'stake','1456089549766657044:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(46,1456089543475200000,27,26,100000,'bank','1456089549766657044:1',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(47,1456089543475200000,1,30,100000,'start','start:30',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(48,1456089543475200000,1,31,100000,'start','start:31',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(49,1456089543475200000,31,29,2000,'stake','1456089549766657081:0',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(50,1456089543475200000,30,29,100000,'bank','1456089549766657081:1',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(51,1456089543475200000,1,32,100000,'start','start:32',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(52,1456089543475200000,32,33,4000,'buy_in','1456089549766657092:buy_in',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(53,1456089543475200000,1,34,100000,'start','start:34',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(54,1456089543475200000,34,33,4000,'buy_in','1456089549766657093:buy_in',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(55,1456089543475200000,1,35,100000,'start','start:35',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(56,1456089543475200000,35,36,6000,'buy_in','1456089549766657097:buy_in',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(57,1456089543475200000,1,37,100000,'start','start:37',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(58,1456089543475200000,37,36,6000,'buy_in','1456089549766657098:buy_in',1767229201,NULL,NULL);
INSERT INTO "transfers" VALUES(59,1456089543475200000,1,39,100000,'start','start:39',1767229207,NULL,NULL);
INSERT INTO "transfers" VALUES(60,1456089543475200000,1,41,100000,'start','start:41',1767229207,NULL,NULL);
INSERT INTO "transfers" VALUES(61,1456089543475200000,41,40,2000,'stake','1456089574932483269:0',1767229207,NULL,NULL);
INSERT INTO "transfers" VALUES(62,1456089543475200000,1,42,100000,'start','start:42',1767229207,NULL,NULL);
INSERT INTO "transfers" VALUES(63,1456089543475200000,1,42,20000,'daily','1456089574932483278:daily',1767229207,NULL,NULL);
INSERT INTO "transfers" VALUES(64,1456089543475200000,42,1,120000,'erasure','erasure:42',1767229207,NULL,NULL);
INSERT INTO "transfers" VALUES(65,1456089543475200000,1,43,100000,'start','start:43',1767229207,NULL,NULL);
CREATE INDEX ix_accounts_erase_asked_at ON accounts (erase_asked_at) WHERE erase_asked_at IS NOT NULL;
CREATE INDEX ix_accounts_guild_id_worth_id ON accounts (guild_id, worth, id) WHERE worth IS NOT NULL;
CREATE INDEX ix_rounds_guild_id_settled_at ON rounds (guild_id, settled_at) WHERE ungraded IS NOT NULL;
CREATE INDEX ix_shoes_guild_id_id ON shoes (guild_id, id);
CREATE INDEX ix_shoes_guild_id_place_id ON shoes (guild_id, place, id);
CREATE INDEX ix_shoes_table_id_last_round ON shoes (table_id, last_round);
CREATE INDEX ix_challenges_guild_id_day_score ON challenges (guild_id, day, score);
CREATE INDEX ix_guilds_house_id ON guilds (house_id);
CREATE INDEX ix_plays_account_id_id ON plays (account_id, id);
CREATE INDEX ix_plays_table_id_number ON plays (table_id, number);
CREATE INDEX ix_season_winners_account_id ON season_winners (account_id);
CREATE INDEX ix_seasons_ended_by ON seasons (ended_by);
CREATE INDEX ix_tables_guild_id_place ON tables (guild_id, place);
CREATE INDEX ix_tallies_guild_id_period_accuracy_account_id ON tallies (guild_id, period, accuracy, account_id) WHERE accuracy IS NOT NULL;
CREATE INDEX ix_tallies_guild_id_period_best_cashout_account_id ON tallies (guild_id, period, best_cashout, account_id) WHERE best_cashout IS NOT NULL;
CREATE INDEX ix_tallies_guild_id_period_profit_account_id ON tallies (guild_id, period, profit, account_id) WHERE profit IS NOT NULL;
CREATE INDEX ix_tallies_guild_id_period_titles_account_id ON tallies (guild_id, period, titles, account_id) WHERE titles IS NOT NULL;
CREATE INDEX ix_tournaments_guild_id ON tournaments (guild_id);
CREATE INDEX ix_transfers_actor_id ON transfers (actor_id) WHERE actor_id IS NOT NULL;
CREATE INDEX ix_transfers_guild_id ON transfers (guild_id) WHERE note IS NOT NULL;
CREATE INDEX ix_transfers_source_id_id ON transfers (source_id, id);
CREATE INDEX ix_transfers_target_id_id ON transfers (target_id, id);
COMMIT;
