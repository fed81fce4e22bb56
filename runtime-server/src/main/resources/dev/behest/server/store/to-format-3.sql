-- Each statement may be run again, since H2 commits them one by one.

-- Where the time of an order with P portions went. The arrays have an element for each portion.
CREATE TABLE IF NOT EXISTS portions (
  position BIGINT PRIMARY KEY, -- orders.position
  parallel BOOLEAN ARRAY NOT NULL,
  places VARCHAR ARRAY NOT NULL,
  devices VARCHAR ARRAY NOT NULL, -- null for the client's slots
  runs BIGINT ARRAY NOT NULL,
  nanos BIGINT ARRAY NOT NULL
);

-- The jobs whose entry procedure needs a device.
CREATE TABLE IF NOT EXISTS device_jobs (
  id VARCHAR PRIMARY KEY
);

UPDATE schema_version SET version = 3;
