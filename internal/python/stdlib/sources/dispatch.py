# functools.singledispatch, for plain classes and unions of them.
from functools import wraps


def singledispatch(func):
    registry = {object: func}

    def dispatch(cls):
        for base in _bases(cls):
            if base in registry:
                return registry[base]
        return registry[object]

    def register(cls, func=None):
        classes = _classes_in(cls)
        if classes is None and func is None:  # as a bare decorator
            func = cls
            classes = _classes_in(_first_annotation(func))
        if classes is None:
            _refuse("this call of register", "write register(TheClass)")
        if func is None:
            return lambda func: register(cls, func)
        for each in classes:
            registry[each] = func
        return func

    @wraps(func)
    def dispatcher(*args, **keywords):
        if not args:
            raise TypeError("the function requires at least 1 positional argument")
        return dispatch(type(args[0]))(*args, **keywords)

    dispatcher.register = register
    dispatcher.dispatch = dispatch
    dispatcher.registry = registry
    return dispatcher
