/** A signal is one named number about a file or a unit. A model weighs the signals of all rivals for one place. */

export interface Signal<Subject, Context> {
  measure(subject: Subject, context: Context): number;
  /** Its value counts as a share of the best rival's, since its scale differs from one query to the next. */
  isRelative?: true;
}

export type Signals<Subject, Context> = Record<string, Signal<Subject, Context>>;

export function plain<Subject, Context>(
  measure: (subject: Subject, context: Context) => number | boolean,
): Signal<Subject, Context> {
  return { measure: (subject, context) => Number(measure(subject, context)) };
}

export function relative<Subject, Context>(
  measure: (subject: Subject, context: Context) => number,
): Signal<Subject, Context> {
  return { measure, isRelative: true };
}

/** The values of the named signals: one row for each subject. */
export function measureAll<Subject, Context>(
  signals: Signals<Subject, Context>,
  names: readonly string[],
  subjects: readonly Subject[],
  context: Context,
): number[][] {
  const rows = subjects.map((): number[] => []);
  for (const name of names) {
    const { measure, isRelative } = signals[name]!;
    const values = subjects.map((subject) => measure(subject, context));
    const scale = isRelative ? values.reduce((a, b) => Math.max(a, b), 1e-9) : 1;
    values.forEach((value, i) => rows[i]!.push(value / scale));
  }
  return rows;
}

export function merged<Subject, Context>(groups: Record<string, Signals<Subject, Context>>): Signals<Subject, Context> {
  return Object.assign({}, ...Object.values(groups));
}
