import { joinPacked, packAgent } from '../../inference/packed.js';
import type { Agent } from '../../network/agent.js';
import { type Cohort, cohortSize, type Population } from '../../population/population.js';
import { type Profile, profileOf, Tally } from '../../population/profile.js';
import type { Connection } from './connection.js';

const MAX_PENDING_FACTS = 200_000;

/** Agents, with two things kept in step with them: their packed numbers for scanning, and tallies for the profile. */
export class AgentTables implements Population {
  private readonly pending = new Tally();
  private cached: { version: number; profile: Profile } | undefined;

  constructor(protected readonly connection: Connection) {}

  get size(): number {
    this.flush();
    return this.connection.rows<[number]>(
      `SELECT coalesce(sum(count), 0) FROM tallies WHERE fact GLOB '[[]"reader",*'`,
    )[0][0];
  }

  profile(): Profile {
    this.flush();
    // The version changes when another connection commits.
    const [[version]] = this.connection.rows<[number]>('PRAGMA data_version');
    if (this.cached?.version !== version) {
      this.cached = {
        version,
        profile: profileOf(this.connection.rows<[string, number]>('SELECT fact, count FROM tallies')),
      };
    }
    return this.cached.profile;
  }

  agent(id: string): Agent | undefined {
    return this.connection.json('SELECT agent FROM agents WHERE id = ?', id);
  }

  *agents(): Generator<Agent> {
    for (const [agent] of this.connection.stream<[string]>('SELECT agent FROM agents ORDER BY id'))
      yield JSON.parse(agent);
  }

  *cohorts(): Generator<Cohort> {
    type Row = [id: string, weight: number, attributes: string, packed: Uint8Array];
    const size = cohortSize(this.size);
    const cohortOf = (rows: Row[]): Cohort => {
      const attributes = rows.map((row) => row[2]);
      return {
        ids: rows.map((row) => row[0]),
        weights: Float64Array.from(rows, (row) => row[1]),
        packed: joinPacked(rows.map((row) => row[3])),
        attributes: () => attributes.map((text) => JSON.parse(text)),
      };
    };
    const rows: Row[] = [];
    for (const row of this.connection.stream<Row>('SELECT id, weight, attributes, packed FROM people ORDER BY id')) {
      if (rows.push(row) === size) yield cohortOf(rows.splice(0));
    }
    if (rows.length > 0) yield cohortOf(rows);
  }

  putAgent(agent: Agent, made: 'composed' | 'imported'): void {
    const { connection, pending } = this;
    const earlier = this.agent(agent.id);
    if (earlier) pending.add(earlier, -1);
    pending.add(agent, 1);
    connection.run(
      'REPLACE INTO agents VALUES (?, ?, ?)',
      agent.id,
      Number(made === 'imported'),
      JSON.stringify(agent),
    );
    connection.run(
      'REPLACE INTO people VALUES (?, ?, ?, ?)',
      agent.id,
      agent.weight,
      JSON.stringify(agent.attributes),
      packAgent(agent),
    );
    if (pending.counts.size > MAX_PENDING_FACTS) this.flush();
  }

  isImported(person: string): boolean {
    return this.connection.rows('SELECT 1 FROM agents WHERE id = ? AND imported', person).length > 0;
  }

  releaseImported(person: string): void {
    this.connection.run('UPDATE agents SET imported = 0 WHERE id = ?', person);
  }

  transaction<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.connection.transaction(work, (committing) => {
      if (committing) this.flush();
      this.pending.counts.clear();
      this.cached = undefined;
    });
  }

  private flush(): void {
    for (const [fact, change] of this.pending.counts) {
      if (change === 0) continue;
      this.connection.run(
        'INSERT INTO tallies VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count',
        fact,
        change,
      );
      if (change < 0) this.connection.run('DELETE FROM tallies WHERE fact = ? AND count = 0', fact);
      this.cached = undefined;
    }
    this.pending.counts.clear();
  }
}
