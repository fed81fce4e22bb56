-- Times are milliseconds since 1970, and 0 for "not yet".
-- A position is (jobs.number << 40) + a counter.

CREATE TABLE IF NOT EXISTS jobs (
  number BIGINT PRIMARY KEY,
  id VARCHAR NOT NULL UNIQUE,
  name VARCHAR NOT NULL,
  attached BOOLEAN NOT NULL, -- main runs in a `behest run` process
  code VARCHAR ARRAY NOT NULL, -- data ids of the jars
  procedure_classes VARCHAR ARRAY NOT NULL,
  entry_class VARCHAR NOT NULL,
  entry_procedure VARCHAR,
  arguments VARCHAR ARRAY NOT NULL,
  attempts INT NOT NULL,
  property_names VARCHAR ARRAY NOT NULL,
  property_values VARCHAR ARRAY NOT NULL,
  locale VARCHAR NOT NULL,
  format_locale VARCHAR NOT NULL,
  time_zone VARCHAR NOT NULL,
  console_charset VARCHAR NOT NULL,
  device VARCHAR NOT NULL,
  trace BOOLEAN NOT NULL,
  state VARCHAR NOT NULL,
  submitted BIGINT NOT NULL,
  ended BIGINT DEFAULT 0 NOT NULL,
  output_after BIGINT DEFAULT 0 NOT NULL, -- the latest attempt's console follows this position
  exit_code INT,
  result VARCHAR,
  failure VARCHAR
);

-- Texts that many orders share: procedures, call sites, clients and states.
CREATE TABLE IF NOT EXISTS names (
  number INT PRIMARY KEY,
  name VARCHAR NOT NULL
);
MERGE INTO names VALUES
  (0, 'WAITING'), (1, 'READY'), (2, 'RUNNING'), (3, 'FINISHED'), (4, 'FAILED'), (5, 'CANCELLED');

-- An id can stand more than once, if its parent ran again.
CREATE TABLE IF NOT EXISTS orders (
  position BIGINT PRIMARY KEY,
  id VARBINARY(16) NOT NULL,
  parent VARBINARY(16),
  procedure INT NOT NULL, -- names.number
  site INT NOT NULL, -- names.number
  inputs VARBINARY NOT NULL, -- see InputsColumn
  outputs INT NOT NULL, -- how many unready ids it has
  state INT NOT NULL, -- names.number
  client INT, -- names.number
  attempts INT NOT NULL,
  recorded BIGINT NOT NULL,
  started BIGINT NOT NULL,
  ended BIGINT NOT NULL,
  failure VARCHAR
);

-- A row for each id that has been bound. Its order is at position - output.
CREATE TABLE IF NOT EXISTS unready_ids (
  position BIGINT PRIMARY KEY,
  output INT NOT NULL,
  bytes VARBINARY, -- a small value
  data_id VARCHAR, -- a large one
  same_as_order VARBINARY(16), -- another unready id
  same_as_output INT,
  failed BOOLEAN NOT NULL -- the failure in orders.failure
);

-- The bytes are in values/<job>/<id> while the job runs.
CREATE TABLE IF NOT EXISTS data_ids (
  job VARCHAR NOT NULL,
  id VARCHAR NOT NULL,
  size BIGINT NOT NULL,
  PRIMARY KEY (job, id)
);

-- All orders, recorded or not.
CREATE TABLE IF NOT EXISTS counts (
  job VARCHAR NOT NULL,
  client VARCHAR NOT NULL,
  procedure VARCHAR NOT NULL,
  made BIGINT NOT NULL,
  ran BIGINT NOT NULL,
  PRIMARY KEY (job, client, procedure)
);

CREATE TABLE IF NOT EXISTS console (
  position BIGINT PRIMARY KEY,
  error BOOLEAN NOT NULL,
  bytes VARBINARY NOT NULL
);

-- Last, so that a store with a version has all its tables.
CREATE TABLE IF NOT EXISTS schema_version (version INT NOT NULL);
INSERT INTO schema_version VALUES (1);
