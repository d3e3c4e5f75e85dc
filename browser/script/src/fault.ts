/**
 * A failure that Go knows by its reason and puts into words itself (see faults.go).
 * Nothing that the script says is trusted, so `detail` only ever reaches a model inside the fence.
 */
export class Fault {
  constructor(
    readonly reason: string,
    readonly detail = "",
  ) {}
}
