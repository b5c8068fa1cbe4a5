-- Rows for timing only. Forty cores of very different sizes, so that filters and sort keys are
-- correlated as real ones are. They arrive in sweeps of 500, and a tenth are superseded.
CREATE TEMP TABLE made AS
SELECT n, md5(n::text) || md5((-n)::text) AS key, n / 500 % 40 AS core, rank,
    (ARRAY['x1', 'x2', 'x5', 'ppl2', 'ppl5'])[rank % 5 + 1] AS arch, rank / 5 AS width,
    (ARRAY['ecp5-25k-6', 'ecp5-45k-7', 'ecp5-85k-6', 'ecp5-85k-8', 'xc6v'])[n % 5 + 1] AS target,
    CASE WHEN n / 5 % 2 = 0 THEN 'auto' ELSE 'plain' END AS strategy,
    CASE WHEN random() < 0.03 THEN 'failed' ELSE 'ok' END AS status,
    round(100 * 1.15 ^ (n / 500 % 40) * (1 + rank % 5) * (1 + random()))::bigint AS luts,
    CASE WHEN n % 5 < 4 THEN 300 / (1 + n / 500 % 7) * (0.7 + 0.3 * random()) END AS mhz,
    (10 + n / 500 % 40 * 3)::float / (1 + rank % 5) AS cycles
FROM generate_series(CAST(:first AS int), CAST(:last AS int)) AS n, LATERAL (SELECT n / 20000 * 50 + n / 10 % 50 AS rank) AS r;

INSERT INTO points SELECT key, '{}' FROM made;

INSERT INTO results (
    point_key, position, variant_rank, superseded, core, params, variant, algorithm, target,
    strategy, strategy_version, revision, status, cause, error, verified, luts, ffs, brams, dsps,
    logic_levels, fmax_mhz, fmax_min_mhz, fmax_max_mhz, seeds, seed_fmax_mhz, logic_percent,
    block_bits, cycles_per_block, latency_cycles, io_cycles, streams, throughput_mbps,
    sustained_mbps, single_stream_mbps, mbps_per_lut
)
SELECT key, 0, rank, random() < 0.1, 'core' || core, json_build_object('arch', arch, 'width', width),
    format('arch=%s width=%s', arch, width), 'algorithm' || core / 2, target,
    strategy, 1, md5(core::text) || md5(core::text), status,
    CASE WHEN status = 'failed' THEN 'timeout' END,
    CASE WHEN status = 'failed' THEN 'nextpnr-ecp5 passed the limit.' END,
    true, luts, luts / 3, core % 4 * 2, 0,
    3 + core % 9, mhz, mhz * 0.98, mhz * 1.03, CASE WHEN mhz > 0 THEN 3 END,
    CASE WHEN mhz > 0 THEN ARRAY[mhz, mhz * 0.98, mhz * 1.03] END, mhz / 8,
    512, cycles, cycles * 2, 0, 2, 512 * mhz / cycles,
    512 * mhz / cycles, 256 * mhz / cycles, 512 * mhz / cycles / luts
FROM made ORDER BY n;

DROP TABLE made
